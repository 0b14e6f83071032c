#pragma once

#include "core/solvers/RuleForm.h"

namespace hebbian
{

/// What is known of a fixed point.
enum class Certainty
{
  Proven, ///< simple, and placed to the last digits
  Isolated,
  OnContinuum
};

/// Its growth rates and stability. No other isolated point is nearer than `clearance`.
FixedPoint ClassifyNumerically(
  const RuleForm& form, const State& state, double clearance, Certainty certainty);

}
