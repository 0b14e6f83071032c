#pragma once

#include "core/base/Executor.h"
#include "core/math/Mesh.h"
#include "core/model/Model.h"

#include <vector>

namespace hebbian
{

/// The borders between basins. All processes help to map the basins; the one that `keeps` them
/// gets the borders.
std::vector<Mesh> TraceSeparatrices(
  const Executor& executor, const Model& model, const Grid& grid, bool keeps);

/// Where the drift of one weight changes sign, inside the bounds.
Mesh TraceNullcline(const Executor& executor, const Model& model, Grid grid, int weight);

}
