#pragma once

#include "core/bifurcations/Census.h"

namespace hebbian
{

struct Bifurcation
{
  /// The values of the array Kind.
  enum Kinds
  {
    Fold,
    Branching,
    Hopf,
    Border,
    Degenerate
  };
  static constexpr std::array<const char*, 5> Names = { "Fold", "Branching", "Hopf", "Border",
    "Degenerate" };

  Kinds Kind = Fold;
  double Value = 0;
  FixedPoint Point;
  double Frequency = 0; ///< of the rate that passes zero
  bool IsOfStablePoint = false;
  std::vector<int> Before = {}, After = {}; ///< the points of the junction's ends that meet here
};

/// How the points go on across the gap between two censuses of a list.
struct Junction
{
  std::size_t First = 0;
  std::size_t Last = 0;
  Links Through;
  std::vector<Bifurcation> Bifurcations;
  std::optional<Census> Continua; ///< at the value where some appear, if the list lacks it
};

/// The junctions from one end of the list to the other, with the bifurcations located.
std::vector<Junction> JunctionsOf(const Family& family, const std::vector<Census>& list);

}
