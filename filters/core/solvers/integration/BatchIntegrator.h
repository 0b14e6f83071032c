#pragma once

#include "core/solvers/integration/Steppers.h"

namespace hebbian
{

/// Follows many paths forward side by side, each with Dormand–Prince steps of its own length. It
/// takes only their easy stretches, clear of bounds and switches, and leaves the rest to
/// Integrator. A path does not depend on its companions.
class BatchIntegrator
{
public:
  /// One path, as far as it has come.
  struct Lane
  {
    Index Path = -1;
    int Place = 0; ///< in the batches
    double Time = 0;
    double Length = 0; ///< of the last step
    Index Steps = 0;
    StateVector Before = {}, Now = {};
  };

  /// Called after each step. Returns whether to go on.
  using Follower = std::function<bool(const Lane&)>;
  /// Called where a path is left, whether the follower has let it go or its going has got hard.
  using Leaver = std::function<void(const Lane&)>;

  BatchIntegrator(const DynamicalSystem& system, double tolerance);

  void Run(const std::vector<State>& starts, const Follower& follow, const Leaver& leave);

  /// The last step, for a follower.
  DenseOutput StepOf(const Lane& lane) const;
  /// Whether a fast decay has come to limit its steps. It looks only now and then, since an
  /// implicit step costs as much as forty of these.
  bool IsStiff(const Lane& lane) const
  {
    constexpr Index stepsPerCheck = 768;
    return lane.Steps % stepsPerCheck == 0 &&
      lane.Length * StiffnessOf(this->System.Linearised(lane.Now).Jacobian) > 2;
  }
  double WorkOf(const Lane& lane) const
  {
    return this->System.Cost() * static_cast<double>(lane.Steps);
  }

private:
  static void TrySteps(BatchIntegrator& self);
  bool Board(Lane& lane, const State& start);
  bool IsNearBounds(const Lane& lane) const;
  bool Advance(Lane& lane, const Follower& follow);

  const DynamicalSystem& System;
  double Tolerance;
  std::vector<Batch> Workspace;
  DormandPrince<Batch> Method = {};
  Batch Lengths{ 0 }, Errors{ 0 }, Factors{ 0 };
};

}
