#pragma once

#include "core/dynamics/FixedPoint.h"

namespace hebbian
{

/// An isolated closed path.
struct Cycle
{
  std::vector<State> Path; ///< ends where it begins
  Box Extent;
  double Period = 0;     ///< in units of τ
  double Multiplier = 0; ///< the size of the largest, apart from the 1 along the path
  Stability Kind = Stability::Stable;
  int Outcome = NoOutcome;

  std::vector<Vector> Line() const
  {
    std::vector<Vector> line(this->Path.size());
    std::transform(this->Path.begin(), this->Path.end(), line.begin(),
      [](const State& state) { return state.Weights; });
    return line;
  }
  auto Fields() { return std::tie(Path, Extent, Period, Multiplier, Kind, Outcome); }
};

}
