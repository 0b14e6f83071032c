#pragma once

#include "core/rules/Rule.h"

namespace hebbian
{

/// The growth rates and stability of a fixed point, from the rule's Rate() alone. `scale` is the
/// size at which the rule's weights are expected to settle.
FixedPoint JudgeNumerically(const Rule& rule, const Vector& w, double scale, bool isIsolated);

}
