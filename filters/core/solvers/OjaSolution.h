#pragma once

#include "core/math/Spectrum.h"

#include <array>
#include <cmath>
#include <optional>

namespace hebbian
{

/// Oja's rule from one start: w = y / s, with y = exp(Qt) w0 and s² = 1 + α Σ c² expm1(2λt).
/// The growth of the fastest mode that is present is divided out of both, so neither overflows.
class OjaSolution
{
public:
  OjaSolution(const Spectrum& spectrum, double alpha, const Vector& start, double direction);

  /// The exponentials at one time: three for y, three for s², and what is left of its 1.
  /// Ordinary solutions share them.
  using Factors = std::array<double, 7>;
  static Factors FactorsAt(const Spectrum& spectrum, double t);

  /// Whether no mode decays, the fastest is present, and the start is of moderate size.
  bool IsOrdinary() const { return this->Ordinary; }

  /// An ordinary solution at the time of the given Factors.
  Vector With(const double* factors) const
  {
    const double square = factors[6] + this->Loads[0] * factors[3] + this->Loads[1] * factors[4] +
      this->Loads[2] * factors[5];
    const Vector y =
      this->Parts[0] * factors[0] + this->Parts[1] * factors[1] + this->Parts[2] * factors[2];
    return y * (1 / std::sqrt(square));
  }

  /// The weights at a time before BlowUpTime().
  Vector At(double t) const;

  /// The first zero of s², or infinity.
  double BlowUpTime() const;

  /// None for a path that is unbounded.
  std::optional<Vector> Limit() const;

  bool HasFastestMode() const { return !this->Parts[0].isZero(0); }

private:
  const Spectrum& Modes;
  double Alpha;
  bool Ordinary = false;

  // By mode, fastest first in the direction of travel.
  std::array<Vector, 3> Parts = { Vector::Zero(), Vector::Zero(), Vector::Zero() };
  std::array<double, 3> Rates = {};
  std::array<double, 3> Gaps = {};
  std::array<double, 3> Loads = {}; ///< α c²
  std::size_t Leader = 0;           ///< the fastest that is present
};

}
