#pragma once

#include "core/solvers/equilibria/IntervalSearch.h"
#include "core/solvers/equilibria/Stability.h"

namespace hebbian
{

/// A system's fixed points: all of those in its domain, and any that seeds find beyond it.
class FixedPointCatalog
{
public:
  /// `typicalWeight` is where the rule's weights settle, to within a few powers of ten.
  FixedPointCatalog(const RuleEquation& rule, const DynamicalSystem& system, double typicalWeight);

  /// The isolated ones, in the order of their coordinates, or if they repeat without end, of their
  /// distance from the window's middle. The stable ones have their outcomes.
  std::vector<Equilibrium> Isolated;
  std::vector<FixedPoint> Attractors;

  /// Some points of each continuum.
  std::vector<Root> OnContinua;

  /// Where some may be missing.
  std::vector<UnresolvedRegion> Unresolved;
  /// One warning that names that place, or nothing.
  std::string Doubt;
};

}
