#pragma once

#include "core/solvers/Jacobian.h"

namespace hebbian
{

/// The fastest rate at which paths leave a fixed point that touches bounds without being pressed
/// against them. Its eigenvalues do not tell: their directions may lead out of bounds, and a path
/// that slides along a wall has a rate of its own. `inward` is 1 for a weight on its lower bound,
/// -1 on its upper one and otherwise 0. Gives 0 where the slopes leave the answer open.
double GrowthInBounds(const RuleEquation& rule, const Eigen::Matrix4d& jacobian, WeightSet free,
  const Phase& inward, double noise);

}
