#include "core/math/Polytope.h"

#include <Eigen/LU>

#include <algorithm>
#include <cmath>

namespace hebbian
{
namespace
{

// How far w is outside the half space; zero where rounding could explain it.
double Excess(const HalfSpace& limit, const Vector& w)
{
  const double excess = limit.Normal.dot(w) - limit.Level;
  const double size = limit.Normal.cwiseAbs().dot(w.cwiseAbs()) + std::abs(limit.Level);
  return std::abs(excess) <= 16 * Epsilon * size ? 0 : excess;
}

// Sutherland and Hodgman's clipping, which also serves for a point or a segment.
std::vector<Vector> Clipped(const std::vector<Vector>& corners, const HalfSpace& limit)
{
  std::vector<Vector> kept;
  for (std::size_t k = 0; k < corners.size(); ++k)
  {
    const Vector& here = corners[k];
    const Vector& next = corners[(k + 1) % corners.size()];
    const double hereExcess = Excess(limit, here);
    const double nextExcess = Excess(limit, next);
    if (hereExcess <= 0)
    {
      kept.push_back(here);
    }
    if ((hereExcess < 0 && nextExcess > 0) || (hereExcess > 0 && nextExcess < 0))
    {
      kept.emplace_back(here + (next - here) * (hereExcess / (hereExcess - nextExcess)));
    }
  }
  return kept;
}

}

std::vector<Vector> SolutionSet(
  const Matrix& equations, const Vector& values, const Box& box, std::vector<HalfSpace> limits)
{
  Eigen::FullPivLU<Matrix> solver(equations);
  solver.setThreshold(16 * Epsilon);
  const Vector base = solver.solve(values);
  if (solver.rank() == 0 || !base.allFinite() ||
    Largest(equations * base - values) > 1e-12 * std::max(Largest(values), Largest(base)))
  {
    return {};
  }

  const double size = std::max(Largest(box.Lower), Largest(box.Upper));
  std::vector<Vector> corners = { base };
  double slack = 0;
  if (solver.rank() < 3)
  {
    const Eigen::Matrix<double, 3, Eigen::Dynamic, 0, 3, 3> kernel = solver.kernel();
    const double reach = 4 * (size + Largest(base));
    const Vector along = reach * kernel.col(0);
    corners = { base - along, base + along };
    if (solver.rank() == 1)
    {
      const Vector across = reach * kernel.col(1);
      corners = { corners[0] - across, corners[1] - across, corners[1] + across,
        corners[0] + across };
    }
    // Cutting so long an edge rounds its ends, which must not lose a set that lies along a wall.
    slack = 64 * Epsilon * reach;
  }

  for (int axis = 0; axis < 3; ++axis)
  {
    limits.push_back({ Vector::Unit(axis), box.Upper[axis] });
    limits.push_back({ -Vector::Unit(axis), -box.Lower[axis] });
  }
  for (HalfSpace& limit : limits)
  {
    const double margin = slack * limit.Normal.lpNorm<1>();
    if (std::any_of(corners.begin(), corners.end(),
          [&](const Vector& w) { return Excess(limit, w) > margin; }))
    {
      corners = Clipped(corners, limit);
    }
  }

  std::vector<Vector> distinct;
  for (Vector corner : corners)
  {
    corner = ((corner - box.Lower).array() <= slack).select(box.Lower, corner);
    corner = ((box.Upper - corner).array() <= slack).select(box.Upper, corner);
    if (std::none_of(distinct.begin(), distinct.end(),
          [&](const Vector& other) { return Largest(other - corner) <= 4 * slack; }))
    {
      distinct.push_back(corner);
    }
  }
  if (distinct.size() > 2)
  {
    distinct.push_back(distinct.front());
  }
  return distinct;
}

double DistanceToPolyline(const Vector& point, const std::vector<Vector>& line)
{
  double distance = (point - line.front()).norm();
  for (std::size_t k = 1; k < line.size(); ++k)
  {
    const Vector edge = line[k] - line[k - 1];
    const Vector offset = point - line[k - 1];
    const double share = std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0, 1.0);
    distance = std::min(distance, (offset - share * edge).norm());
  }
  return distance;
}

}
