#pragma once

#include "core/solvers/equilibria/Stability.h"

namespace hebbian
{

/// A region round a stable point from which every path leads to it.
struct Trap
{
  Ellipsoid Region;
  StateVector HalfWidths; ///< of the box round it; zero for a weight that is pressed on its bound

  bool Holds(const StateVector& x) const
  {
    for (int i = 0; i < x.size(); ++i)
    {
      if (!(std::abs(x[i] - this->Region.Centre[i]) <= this->HalfWidths[i]))
      {
        return false;
      }
    }
    return this->Region.SquaredNorm(x) <= 1;
  }
};

/// The ellipsoid of the Jacobian's Lyapunov equation, shrunk until intervals show the flow pointing
/// inward on it and on every smaller one. Where there is no such ellipsoid, or only one too small
/// for a path to reach, it is the ball from all round which paths were seen to be drawn in.
Trap TrapRound(const DynamicalSystem& system, const Equilibrium& stable);

/// One for each point. One that is not stable has a box in its place, in which paths are beside it.
std::vector<Trap> TrapsRound(const DynamicalSystem& system, const std::vector<Equilibrium>& points);

}
