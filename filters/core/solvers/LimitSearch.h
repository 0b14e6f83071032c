#pragma once

#include "core/solvers/cycles/CycleTrap.h"
#include "core/solvers/equilibria/FixedPointCatalog.h"
#include "core/solvers/equilibria/Trap.h"

namespace hebbian
{

/// A stable cycle's trap, and the outcome that it stands for, if any.
struct TrappedCycle
{
  CyclePatch Patch;
  int Outcome = NoOutcome;
};

/// Follows paths until they are in a trap, run away or come to rest. Thread safe.
class LimitSearch
{
public:
  /// Gives the stable cycles, which may take a search.
  using CycleSource = std::function<const std::vector<TrappedCycle>&()>;

  /// Cycles that are no outcomes only tell the paths that go round them from the undecided ones,
  /// so they are not looked for until several paths have gone on for long.
  LimitSearch(const DynamicalSystem& system, const FixedPointCatalog& points,
    const std::vector<Trap>& traps, CycleSource cycles, bool cyclesAreOutcomes);

  Limit LimitOf(const State& start, double direction) const;
  void FindLimits(
    const std::vector<State>& starts, const std::function<void(Index, const Limit&)>& take) const;

  static constexpr Index MostSteps = 10000;

private:
  /// A fixed point as a place where paths may end.
  struct Destination
  {
    const Equilibrium* Is;
    Trap Near;                         ///< a true trap only if the point is stable
    std::vector<StateVector> Unstable; ///< a saddle's left eigenvectors that grow
  };

  /// A path's last step.
  struct Step
  {
    const StateVector& Before;
    const StateVector& Now;
    double Time;
    double Length;
    Index Count;
  };

  /// How far each coordinate has moved near the window, and the sum of those moves' times.
  struct Motion
  {
    StateVector Length, Moment;
  };

  void Record(const Step& step, Motion& motion) const;
  StateVector LingeringOf(const Motion& motion) const;
  const Destination* DestinationAt(const StateVector& x) const;
  std::optional<Limit> LimitAt(const Step& step, const Destination* near) const;
  template <class Path>
  std::optional<Limit> CycleEntered(const Step& step, const Path& path, bool heedsCycles) const;
  Limit RestOf(const Integrator& path) const;
  Limit GoOn(const Step& last, double direction, bool heedsCycles, Motion& motion) const;

  const DynamicalSystem& System;
  CycleSource Cycles;
  bool CyclesAreOutcomes;
  std::vector<Destination> Destinations;
  double FastestEscape = 0; ///< from any saddle
};

}
