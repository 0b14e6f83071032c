#pragma once

#include "core/dynamics/Cycle.h"
#include "core/solvers/Integrator.h"

namespace hebbian
{

/// The scales in which weights and the threshold are compared, near this state.
Phase UnitsNear(const RuleForm& form, const State& state);

/// Watches for a path to come back through a plane across it, near where it first was.
class Section
{
public:
  /// Through the place where the integrator is.
  Section(const Integrator& integrator, const Phase& units);

  struct Return
  {
    double Time = 0;
    Phase Place;
    double Miss = 0; ///< as a share of the path's farthest distance so far
  };

  /// Call after each step.
  std::optional<Return> ReturnIn(const Integrator& integrator);

  /// In the units.
  double Farthest() const { return this->Reach; }
  bool IsFarthest(const State& state) const { return this->Offset(state).norm() >= this->Reach; }

private:
  Phase Offset(const State& state) const
  {
    return (PhaseOf(state) - this->Anchor).cwiseQuotient(this->Units);
  }

  Phase Units, Anchor, Normal;
  double Side = 0;
  double Reach = 0;
};

/// The cycle that Newton's method finds from a state that about returns after `period`. A cycle
/// that repels is best found back in time, with `direction` −1.
std::optional<Cycle> RefineCycle(
  const RuleForm& form, const State& near, double period, double direction);

}
