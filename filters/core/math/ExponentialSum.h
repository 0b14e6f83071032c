#pragma once

#include "core/base/Weights.h"

#include <array>

namespace hebbian
{

/// One coordinate of a linear flow with constant forcing, as a function of time t >= 0:
/// Start + Σ Slope · expm1(Rate t) / Rate. It is evaluated in whichever form does not cancel.
struct ExponentialSum
{
  struct Term
  {
    double Rate = 0;
    double Gap = 0;   ///< Rate less some constant, with accurate differences between terms
    double Slope = 0; ///< this term's share of Velocity
    double Part = 0;  ///< this term's share of Start
    double Rest = 0;  ///< what Part decays to, for a negative Rate
  };

  double Start = 0;
  double Velocity = 0; ///< at t = 0
  double Offset = 0;   ///< the share of Start that belongs to no term

  /// Add terms in order of falling rate.
  void Add(const Term& term);

  /// The value at time t, which may be infinite.
  double At(double t) const;

  /// The times after zero at which the function turns, then infinity.
  std::array<double, 3> MonotoneUntil() const;

  struct Crossing
  {
    double Time = Infinity;
    double Level = 0;
  };

  /// When the function first leaves [lower, upper], or moves on outward from beyond it.
  /// `ignoreFirstDip` is for a start known to be tangent to a wall, where rounding alone decides
  /// which way the first instant goes. An exit later than `horizon` may go unreported.
  Crossing FirstExit(
    double lower, double upper, bool ignoreFirstDip = false, double horizon = Infinity) const;

private:
  /// The derivative, less the growth of the fastest term.
  double Trend(double t) const;
  bool Passes(double level, double direction, double from, double to) const;
  double TimeToReach(double level, double direction, double from, double to) const;

  std::array<Term, 3> Terms;
  int Count = 0;
};

}
