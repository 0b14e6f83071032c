#pragma once

#include "core/Parameters.h"
#include "core/Weights.h"

#include <cstdint>
#include <set>
#include <string>

namespace hebbian
{

/// The user's expression for τ dwi/dt. Each thread compiles it once.
class Equation
{
public:
  /// Throws InputError, with the place of the mistake.
  explicit Equation(const Parameters& given);

  /// The rate of each weight.
  Vector Evaluate(const Vector& w, const Vector& qw, double wqw) const;

  bool Uses(const std::string& name) const { return this->Names.count(name) > 0; }

private:
  class Compiled;

  Parameters Given;
  std::set<std::string> Names;
  std::uint64_t Serial; ///< tells a thread whether its compiled copy is of this equation
};

}
