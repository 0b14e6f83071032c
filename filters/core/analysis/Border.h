#pragma once

#include "core/base/Executor.h"
#include "core/math/Mesh.h"

#include <functional>
#include <optional>

namespace hebbian
{

/// Two points, with a border between them.
struct Bracket
{
  Vector Inside, Outside;
};

/// A region of weight space whose border is wanted.
struct BorderedRegion
{
  std::function<bool(Index)> HoldsGridPoint;
  /// Takes many points at once, since paths are quicker to follow side by side.
  std::function<std::vector<bool>(const std::vector<Vector>&)> Holds;
  /// Whether the border towards this grid point is wanted.
  std::function<bool(Index)> Faces = [](Index) { return true; };

  /// Each edge of the grid that the border crosses is halved so many times. What is left of it
  /// gives the border's place, or none to leave it out there.
  int Halvings = 0;
  std::function<std::optional<Vector>(const Bracket& edge, const Bracket& left)> Crossing;
};

/// The border's branches as polylines, or with three inputs its surface as triangles.
Mesh TraceBorder(const Executor& executor, const Grid& grid, const BorderedRegion& region);

}
