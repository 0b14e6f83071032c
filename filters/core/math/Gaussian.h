#pragma once

#include "core/math/SplitMix.h"

namespace hebbian
{

/// Fills [first, last) with standard normal numbers, by Marsaglia and Tsang's ziggurat.
/// Drawing them is most of the time of online learning, and Boost's fewer layers are slower.
void DrawGaussians(SplitMix& engine, double* first, const double* last);

}
