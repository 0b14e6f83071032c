#pragma once

#include "core/base/Executor.h"

namespace hebbian
{

/// Maps the basins in a rectangle of starts, but follows few of them.
///
/// In a plane, each piece of a basin holds its attractor or touches the rectangle's edge. So the
/// edge and the fixed points lead to every border, which is then traced from square to square.
/// A coarse grid looks for the islands that a slow variable can make.
class BorderSurvey
{
public:
  using Pixel = std::array<Index, 2>;
  using OutcomeFunction = std::function<std::vector<int>(const std::vector<Pixel>&)>;
  /// The end of each run of one outcome along a line, and that outcome.
  using Runs = std::vector<std::pair<Index, int>>;

  /// With no executor, works on this thread alone.
  BorderSurvey(const Executor* executor, const Pixel& size, const std::vector<Pixel>& landmarks,
    const OutcomeFunction& outcomesAt);

  /// About how many starts a square of this side takes.
  static double StartsFor(double side);

  void FillRow(Index row, int* outcomes) const;

private:
  std::vector<Runs> Rows;
};

}
