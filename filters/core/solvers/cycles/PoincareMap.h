#pragma once

#include "core/dynamics/Cycle.h"
#include "core/solvers/cycles/PoincareSection.h"

namespace hebbian
{

/// A limit cycle in its system's coordinates.
struct PeriodicOrbit
{
  Cycle Loop;
  std::vector<StateVector> Path; ///< forward in time; it ends where it begins
  StateBox Extent;
  double Size = 0;       ///< the farthest distance from its first point
  StateMatrix Monodromy; ///< the Poincaré map's derivative there, in the direction it was found in
};

struct Refinement
{
  std::optional<PeriodicOrbit> Orbit;

  /// Why there is none.
  enum Cause
  {
    Lost,
    Continuum, ///< it closed as one of a family of closed paths
    Spiral,    ///< it shrank towards a fixed point
    Growth     ///< a multiplier was too large
  };
  Cause Failure = Lost;
};

/// The cycle that Newton's method on the Poincaré map finds from a point that about returns after
/// `period`. A cycle that repels is best found back in time, with `direction` −1. It gives up at a
/// multiplier above `mostGrowth` in that direction. A rough orbit that `isKnown` is given as it is.
Refinement RefineCycle(const DynamicalSystem& system, const StateVector& near, double period,
  double direction, double mostGrowth = Infinity,
  const std::function<bool(const PeriodicOrbit&)>& isKnown = nullptr);

/// Where a path from `start` comes back to the section, at the return nearest in time to `period`.
std::optional<StateVector> ReturnTo(const DynamicalSystem& system, const PoincareSection& section,
  const StateVector& start, double period, double direction, double tolerance);

}
