#pragma once

#include "core/Model.h"
#include "core/math/Mesh.h"

#include <vector>

namespace hebbian
{

class Request;

/// The borders between basins. All processes help to map the basins; the one that `keeps` them
/// gets the borders.
std::vector<Mesh> TraceSeparatrices(
  Request& request, const Model& model, const Grid& grid, bool keeps);

/// Where the drift of one weight changes sign, inside the bounds.
Mesh TraceNullcline(const Request& request, const Model& model, Grid grid, int weight);

}
