#pragma once

#include "core/dynamics/Solver.h"

namespace hebbian
{

/// The growth rates and stability of a fixed point, from the rule's Rate() alone. `scale` is the
/// size at which the rule's weights are expected to settle.
FixedPoint ClassifyNumerically(
  const RuleEquation& rule, const Vector& w, double scale, bool isIsolated);

}
