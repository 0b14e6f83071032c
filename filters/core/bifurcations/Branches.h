#pragma once

#include "core/bifurcations/Junction.h"

#include <map>

namespace hebbian
{

/// The fixed points of a list of censuses, joined into curves that meet at the bifurcations.
struct Branches
{
  /// Leaves out what lies beyond the range. Only the censuses that are layers need be in a curve.
  Branches(const Family& family, const std::vector<Census>& list, const Reals<2>& range);

  /// Branches and continua, with the parameter in place of w3.
  std::vector<FixedSet> Curves;
  std::vector<Bifurcation> Bifurcations; ///< in order of their values

  /// For each layer, the number along its branch of each outcome that is a mere number.
  std::map<Index, std::map<int, int>> Numbers;
  int NextNumber = FirstNumberedOutcome;
};

}
