#include "core/analysis/Border.h"

#include <map>

namespace hebbian
{
namespace
{

Index GridId(const Grid& grid, const Vector& indices)
{
  const Eigen::Matrix<Index, 3, 1> at = indices.cast<Index>();
  return at[0] + grid.Resolution * (at[1] + grid.Resolution * at[2]);
}

// Segments or triangles in index space. Each point is the middle of an edge of the grid.
Mesh CoarseBorder(const hebbian_host& host, const Grid& grid, const BorderedRegion& region)
{
  std::vector<float> inside(static_cast<std::size_t>(grid.Size()));
  for (std::size_t id = 0; id < inside.size(); ++id)
  {
    inside[id] = region.HoldsGridPoint(static_cast<Index>(id)) ? 1 : -1;
  }
  const auto side = static_cast<int>(grid.Resolution);
  const std::array<int, 3> size = { side, side, static_cast<int>(grid.Layers()) };
  hebbian_contour found = {};
  Require(host.contour(host.context, inside.data(), size.data(), &found));

  Mesh mesh;
  for (Index k = 0; k < found.point_count; ++k)
  {
    mesh.Points.emplace_back(Eigen::Vector3f::Map(found.points + 3 * k).cast<double>());
  }
  for (Index k = 0; k < found.cell_count; ++k)
  {
    const Index* ids = found.ids + grid.Inputs * k;
    (grid.Inputs == 3 ? mesh.Polygons : mesh.Lines).emplace_back(ids, ids + grid.Inputs);
  }
  return mesh;
}

// Where two branches pass through one square, its centre shows which ends belong together.
void KeepBranchesApart(const Grid& grid, const BorderedRegion& region, Mesh& mesh)
{
  std::map<Index, Mesh::Cell*> segmentIn;
  for (Mesh::Cell& segment : mesh.Lines)
  {
    const Vector& from = mesh.Points[segment[0]];
    const Vector middle = (from + mesh.Points[segment[1]]) / 2;
    const Index square = GridId(grid, middle);
    const auto [entry, isFirst] = segmentIn.emplace(square, &segment);
    if (isFirst)
    {
      continue;
    }
    const Vector centre = (grid.Point(square) + grid.Point(square + grid.Resolution + 1)) / 2;
    if (region.Holds({ centre })[0] == region.HoldsGridPoint(GridId(grid, middle.array().round())))
    {
      Mesh::Cell& other = *entry->second;
      const bool isOpposite = (mesh.Points[other[0]] - from).lpNorm<Eigen::Infinity>() == 1;
      std::swap(segment[1], other[isOpposite ? 1 : 0]);
    }
  }
}

std::vector<Bracket> Narrowed(const BorderedRegion& region, std::vector<Bracket> brackets)
{
  std::vector<Vector> middles(brackets.size());
  for (int halving = 0; halving < region.Halvings; ++halving)
  {
    std::transform(brackets.begin(), brackets.end(), middles.begin(),
      [](const Bracket& bracket) { return Vector((bracket.Inside + bracket.Outside) / 2); });
    const std::vector<bool> isInside = region.Holds(middles);
    for (std::size_t k = 0; k < brackets.size(); ++k)
    {
      (isInside[k] ? brackets[k].Inside : brackets[k].Outside) = middles[k];
    }
  }
  return brackets;
}

}

Mesh TraceBorder(const Executor& executor, const Grid& grid, const BorderedRegion& region)
{
  Mesh mesh = CoarseBorder(executor.Host, grid, region);
  KeepBranchesApart(grid, region, mesh);
  std::vector<Bracket> edges;
  std::vector<std::size_t> points;
  for (std::size_t k = 0; k < mesh.Points.size(); ++k)
  {
    const Index low = GridId(grid, mesh.Points[k].array().floor());
    const Index high = GridId(grid, mesh.Points[k].array().ceil());
    const auto [inside, outside] =
      region.HoldsGridPoint(low) ? std::pair(low, high) : std::pair(high, low);
    if (region.Faces(outside))
    {
      edges.push_back({ grid.Point(inside), grid.Point(outside) });
      points.push_back(k);
    }
  }
  constexpr Index group = 64;
  const auto count = static_cast<Index>(edges.size());
  std::vector<std::optional<Vector>> places(mesh.Points.size());
  executor.ForEachOne((count + group - 1) / group,
    [&](Index turn)
    {
      Index k = group * turn;
      for (const Bracket& left :
        Narrowed(region, { edges.begin() + k, edges.begin() + std::min(k + group, count) }))
      {
        places[points[k]] = region.Crossing(edges[k], left);
        ++k;
      }
    });
  mesh = Moved(mesh, places);
  mesh.Lines = Joined(mesh.Lines);
  return mesh;
}

}
