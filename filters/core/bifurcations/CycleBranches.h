#pragma once

#include "core/base/Executor.h"
#include "core/bifurcations/Junction.h"

namespace hebbian
{

/// A value of the parameter at which cycles are looked for.
struct CycleStop
{
  double Value = 0;
  Index Layer = -1;
  std::optional<std::vector<Cycle>> Found; ///< by a search, if there has been one
};

/// A cycle at one value of the parameter.
struct CycleAt
{
  double Value = 0;
  Cycle Loop;
  Index Layer = -1;
};

/// In order of the parameter.
using CycleBranch = std::vector<CycleAt>;

/// A model's cycles, each with only the first state of its path.
std::vector<Cycle> BriefCycles(const Model& model);

/// Follows the cycles that have been found, and those that Hopf points give, to the ends of their
/// branches. A branch has the layers, and other values only towards its ends.
std::vector<CycleBranch> FollowCycles(const Executor& executor, const Family& family,
  const std::vector<CycleStop>& stops, const std::vector<Bifurcation>& bifurcations);

}
