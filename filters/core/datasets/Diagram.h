#pragma once

#include "core/bifurcations/Sweep.h"
#include "core/datasets/Request.h"

namespace hebbian
{

/// One weight against the parameter, with a column for each kind of line or point, and NaN wherever
/// the pen is lifted.
void WriteDiagram(const Sweep& sweep, const Box& window, int weight, const Output& table);

}
