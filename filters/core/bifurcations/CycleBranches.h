#pragma once

#include "core/bifurcations/Junction.h"

namespace hebbian
{

/// A cycle at one value of a parameter.
struct CycleAt
{
  double Value = 0;
  Cycle Loop;
  Index Layer = -1; ///< none for the point from which a branch is born
};

/// In order of the parameter.
using CycleBranch = std::vector<CycleAt>;

/// Joins the cycles that were found at each value, follows each branch on to values where its cycle
/// was not, and back to any Hopf point from which it grows.
std::vector<CycleBranch> JoinCycles(const Family& family, const std::vector<double>& values,
  std::vector<std::vector<Cycle>> found, const std::vector<Bifurcation>& bifurcations);

}
