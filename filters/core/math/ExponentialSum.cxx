#include "core/math/ExponentialSum.h"

#include "core/math/Roots.h"

#include <algorithm>
#include <cmath>

namespace hebbian
{
namespace
{

// slope · expm1(rate t) / rate, which stays finite for as long as the product is.
double Grown(double slope, double rate, double t)
{
  if (rate == 0 || slope == 0)
  {
    return slope == 0 ? 0 : slope * t;
  }
  const double exponent = rate * t;
  if (exponent > 700)
  {
    const double third = std::exp(exponent / 3);
    return slope * third / rate * third * third;
  }
  return slope * (std::abs(exponent) < Epsilon ? t : std::expm1(exponent) / rate);
}

}

void ExponentialSum::Add(const Term& term)
{
  if (term.Slope == 0)
  {
    this->Offset += term.Part;
  }
  else
  {
    this->Terms[this->Count++] = term;
  }
}

double ExponentialSum::At(double t) const
{
  if (this->Count == 0)
  {
    return this->Start;
  }
  const Term& fastest = this->Terms[0];
  const Term& slowest = this->Terms[this->Count - 1];
  if (std::isinf(t) && fastest.Rate >= 0)
  {
    return std::copysign(Infinity, fastest.Slope);
  }

  const double spread = fastest.Gap - slowest.Gap;
  if (this->Count > 1 && spread < 0.01 * fastest.Rate && spread * t < 1 && fastest.Rate * t < 700)
  {
    // With nearly equal rates the terms cancel, so each is taken relative to the fastest.
    const double rise = std::expm1(fastest.Rate * t);
    double value = this->Velocity * (rise / fastest.Rate);
    for (int k = 1; k < this->Count; ++k)
    {
      const Term& term = this->Terms[k];
      const double gap = term.Gap - fastest.Gap;
      value +=
        term.Slope / term.Rate * ((rise + 1) * std::expm1(gap * t) - gap / fastest.Rate * rise);
    }
    return this->Start + value;
  }

  if (this->Count > 1 && this->Terms[1].Rate * t > 700)
  {
    // Two terms may overflow with opposite signs, so their common growth is taken out.
    double slope = 0;
    for (int k = 0; k<this->Count&& this->Terms[k].Rate> 0; ++k)
    {
      const Term& term = this->Terms[k];
      slope += term.Slope * (fastest.Rate / term.Rate) * std::exp((term.Gap - fastest.Gap) * t);
    }
    return this->Start + Grown(slope, fastest.Rate, t);
  }

  // Once a term has decayed, what is left of it is far more accurate than the change in it.
  const bool hasDecayed = slowest.Rate * t < -1;
  double value = 0;
  for (int k = 0; k < this->Count; ++k)
  {
    const Term& term = this->Terms[k];
    const double change = term.Rate * t < -1
      ? term.Rest + term.Slope / term.Rate * std::exp(term.Rate * t)
      : (hasDecayed ? term.Part : 0) + Grown(term.Slope, term.Rate, t);
    if (std::isinf(change))
    {
      return change;
    }
    value += change;
  }
  return (hasDecayed ? this->Offset : this->Start) + value;
}

double ExponentialSum::Trend(double t) const
{
  const Term& fastest = this->Terms[0];
  const bool isEarly = (fastest.Gap - this->Terms[this->Count - 1].Gap) * t < 1;
  double trend = isEarly ? this->Velocity : fastest.Slope;
  for (int k = 1; k < this->Count; ++k)
  {
    const double exponent = (this->Terms[k].Gap - fastest.Gap) * t;
    trend += this->Terms[k].Slope * (isEarly ? std::expm1(exponent) : std::exp(exponent));
  }
  return trend;
}

std::array<double, 3> ExponentialSum::MonotoneUntil() const
{
  std::array<double, 3> ends = { Infinity, Infinity, Infinity };
  const auto& [first, second, third] = this->Terms;
  const double gap = second.Gap - first.Gap;
  if (this->Count == 2)
  {
    const double ratio = -first.Slope / second.Slope;
    const double time =
      (ratio > 0.5 ? std::log1p(-this->Velocity / second.Slope) : std::log(ratio)) / gap;
    ends[0] = time > 0 ? time : Infinity;
  }
  else if (this->Count == 3)
  {
    // The trend turns at most once itself, so it has at most one root on each side of that.
    const double lastGap = third.Gap - first.Gap;
    const double turn = std::log(-second.Slope / third.Slope * (gap / lastGap)) / (lastGap - gap);
    const std::array<double, 3> knots = { 0, turn > 0 ? turn : 0, Infinity };
    int found = 0;
    for (int k = 0; k < 2; ++k)
    {
      const double before = this->Trend(knots[k]);
      const double after = this->Trend(knots[k + 1]);
      if ((before < 0 && after > 0) || (before > 0 && after < 0))
      {
        ends[found++] =
          RisingRoot([&](double t) { return after > 0 ? this->Trend(t) : -this->Trend(t); },
            knots[k], knots[k + 1], -1 / lastGap);
      }
    }
  }
  return ends;
}

double ExponentialSum::TimeToReach(double level, double direction, double from, double to) const
{
  const Term& fastest = this->Terms[0];
  if (this->Count == 1)
  {
    const double linear = std::max(0.0, (level - this->Start) / fastest.Slope);
    const double rise = fastest.Rate * linear;
    if (rise > -0.5 && rise < Infinity)
    {
      return std::abs(rise) < Epsilon ? linear : std::log1p(rise) / fastest.Rate;
    }
  }
  const double rate = std::max(std::abs(fastest.Rate), std::abs(this->Terms[this->Count - 1].Rate));
  return RisingRoot(
    [&](double t) { return direction * (this->At(t) - level); }, from, to, rate > 0 ? 1 / rate : 1);
}

// Close rates turn only after a time of 1 over their gap, and there the terms cancel to nothing
// but rounding. The stretch is monotone, so an earlier time can tell as well.
bool ExponentialSum::Passes(double level, double direction, double from, double to) const
{
  const auto isPast = [&](double t) { return direction * (this->At(t) - level) > 0; };
  const double rate = this->Terms[0].Rate;
  for (double growth = 16; to < Infinity && growth < std::min(4096.0, rate * (to - from));
       growth *= 4)
  {
    if (isPast(from + growth / rate))
    {
      return true;
    }
  }
  return isPast(to);
}

ExponentialSum::Crossing ExponentialSum::FirstExit(
  double lower, double upper, bool ignoreFirstDip, double horizon) const
{
  if (this->Count == 0)
  {
    return {};
  }
  const std::array<double, 3> ends = this->MonotoneUntil();
  const auto turns = static_cast<int>(std::find(ends.begin(), ends.end(), Infinity) - ends.begin());
  // The fastest term decides the last direction, and each turn before it reverses that.
  double direction = (this->Terms[0].Slope > 0) == (turns % 2 == 0) ? 1 : -1;
  double from = 0;
  for (int k = 0; k <= turns && from <= horizon; ++k)
  {
    const double level = direction > 0 ? upper : lower;
    const bool isDip = ignoreFirstDip && k == 0 && turns > 0 && this->Start == level;
    if (!isDip && std::isfinite(level) &&
      this->Passes(level, direction, from, std::min(ends[k], horizon)))
    {
      return { this->TimeToReach(level, direction, from, ends[k]), level };
    }
    from = ends[k];
    direction = -direction;
  }
  return {};
}

}
