#pragma once

#include "core/math/PatternList.h"

namespace hebbian
{

/// Patterns that stand in for Gaussian ones with correlation q, `order` to each axis. Their means
/// are exact for polynomials of a degree below twice that.
PatternList GaussianNodes(const Matrix& q, int inputs, int order);

}
