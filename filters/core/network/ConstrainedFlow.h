#pragma once

#include "core/base/Weights.h"

#include <functional>
#include <memory>

namespace hebbian
{

/// Follows a large system within a convex set, by error-controlled Dormand–Prince steps.
///
/// A step follows the rate at the nearest allowed point, and then moves to that point. That rate
/// has no jump where a weight meets a bound, so thousands can meet theirs without an event for
/// each.
class ConstrainedFlow
{
public:
  struct System
  {
    std::function<void(const Eigen::MatrixXd& state, Eigen::MatrixXd& rate)> Rate;
    /// Moves a state to the nearest allowed one. None if all are allowed.
    std::function<void(Eigen::MatrixXd& state)> Constrain;
    /// From which a state's size is measured. Empty for zero.
    Eigen::MatrixXd Origin;
  };

  /// What At() throws where no step is short enough.
  struct Breakdown : std::exception
  {
    double Time = 0;
  };

  /// `tolerance` is the error of a step, as a share of the whole state's size.
  ConstrainedFlow(System system, const Eigen::MatrixXd& start, double end, double tolerance);
  ~ConstrainedFlow();
  ConstrainedFlow(const ConstrainedFlow&) = delete;
  ConstrainedFlow& operator=(const ConstrainedFlow&) = delete;

  /// The times must not fall. The steps that are taken do not depend on them.
  Eigen::MatrixXd At(double time);

private:
  void Step();
  double ErrorOfRelease();
  double Distance(const Eigen::MatrixXd& state) const;
  Eigen::MatrixXd Allowed(Eigen::MatrixXd state) const;

  struct Method;
  std::unique_ptr<Method> Stepper;
  System Dynamics;
  double End, Tolerance;
  double Time = 0;   ///< at which the last step began
  double Length = 0; ///< of the last step
  double NextLength = 0;
  bool IsAtRest = false;
  Eigen::MatrixXd From, FromRate, To, ToRate, Error, Nearest;
};

}
