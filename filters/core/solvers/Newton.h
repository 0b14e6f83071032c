#pragma once

#include "core/solvers/RuleForm.h"

namespace hebbian
{

/// The fixed points that Newton's method reaches from those of a similar model, each on the face of
/// the bounds that its guess is on, or that it is let onto. `scale` is a typical size of the
/// weights.
std::vector<FixedPoint> FixedPointsFrom(
  const RuleForm& form, const std::vector<FixedPoint>& guesses, double scale);

}
