#pragma once

#include "core/solvers/cycles/CycleTrap.h"
#include "core/solvers/equilibria/FixedPointCatalog.h"
#include "core/solvers/equilibria/Trap.h"

namespace hebbian
{

/// The limit cycles that paths lead to: from across the window, from beside each fixed point and,
/// in a plane, from either side of each cycle. `traps` are those of the isolated points.
struct CycleCatalog
{
  CycleCatalog(const RuleEquation& rule, const DynamicalSystem& system,
    const FixedPointCatalog& points, const std::vector<Trap>& traps);

  static constexpr std::size_t MostCycles = 256;

  struct Entry
  {
    PeriodicOrbit Orbit;
    CyclePatch Patch; ///< a trap, if the cycle is stable
  };
  /// In the order of their centres' coordinates, and then of size.
  std::vector<Entry> Found;

  /// One warning that names where the search gave up, or nothing.
  std::string Doubt;
  bool IsChaotic = false; ///< whether that is because paths there never close
};

}
