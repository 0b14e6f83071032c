#pragma once

#include "core/base/Weights.h"

#include <vector>

namespace hebbian
{

/// The points w with Normal·w <= Level.
struct HalfSpace
{
  Vector Normal;
  double Level = 0;
};

/// The solutions of equations·w = values that lie in the finite box and in every half space: none,
/// one point, the two ends of a segment, or a polygon's outline with its first corner repeated.
/// A whole volume gives none. The equations' entries should be no larger than about 1.
std::vector<Vector> SolutionSet(const Matrix& equations, const Vector& values, const Box& box,
  std::vector<HalfSpace> limits = {});

double DistanceToPolyline(const Vector& point, const std::vector<Vector>& line);

}
