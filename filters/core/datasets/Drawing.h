#pragma once

#include "core/base/Executor.h"
#include "core/datasets/Output.h"
#include "core/math/Mesh.h"
#include "core/model/Model.h"

#include <functional>
#include <vector>

namespace hebbian
{

/// Adds the coordinates of `count` points, not yet set.
inline double* AllocatePoints(const Output& output, Index count)
{
  return output.Allocate<double>({ HEBBIAN_POINTS, "Points" }, count, 3);
}

/// Gives `output` a vertex at each of `count` points.
void WriteVertices(Index count, const std::function<Vector(Index)>& pointAt, const Output& output);

/// Gives `output` a line for each of the paths, through pointAt(path, k) for k from 0 to `last`,
/// with the point array Time.
void WriteTimedLines(Range paths, const std::vector<double>& times, Index last,
  const std::function<Vector(Index, Index)>& pointAt, const Output& output);

/// Puts the meshes in `output`. VTK numbers vertices, then lines, then polygons, so meshes that
/// are to get cell data must come in that order.
void WriteMeshes(const std::vector<Mesh>& meshes, const Output& output);

/// Each mesh's value, once for each of its cells.
template <class Value>
std::vector<Value> PerCell(const std::vector<Mesh>& meshes, const std::vector<Value>& values)
{
  std::vector<Value> spread;
  for (std::size_t k = 0; k < meshes.size(); ++k)
  {
    spread.insert(spread.end(), meshes[k].Lines.size() + meshes[k].Polygons.size(), values[k]);
  }
  return spread;
}

/// A vertex or a line for each set, with arrays that describe each point.
void WriteFixedSets(const std::vector<FixedSet>& sets, const Model& model, const Output& output);

}
