#pragma once

#include "core/base/Weights.h"

#include <cmath>
#include <vector>

namespace hebbian
{

/// A closed polyline round the origin, through two perpendicular radii.
inline std::vector<Vector> Circle(const Vector& first, const Vector& second, int segments = 256)
{
  std::vector<Vector> points;
  for (int k = 0; k <= segments; ++k)
  {
    const double angle = 2 * static_cast<double>(EIGEN_PI) * (k % segments) / segments;
    points.emplace_back(std::cos(angle) * first + std::sin(angle) * second);
  }
  return points;
}

}
