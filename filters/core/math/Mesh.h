#pragma once

#include "core/base/Weights.h"

#include <optional>
#include <vector>

namespace hebbian
{

/// Curves and surfaces in weight space.
struct Mesh
{
  using Cell = std::vector<Index>;

  std::vector<Vector> Points;
  std::vector<Cell> Lines; ///< one of a single point is a vertex
  std::vector<Cell> Polygons;
};

Mesh Polyline(std::vector<Vector> points);

/// The mesh with each point in its new place, less the cells that have a point with none.
Mesh Moved(const Mesh& mesh, const std::vector<std::optional<Vector>>& places);

/// The polylines that the segments form.
std::vector<Mesh::Cell> Joined(const std::vector<Mesh::Cell>& segments);

}
