#pragma once

#include <boost/math/tools/toms748_solve.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace hebbian
{

/// Where f, negative at `from` and positive somewhere up to `to`, first rises through zero.
/// `to` may be infinite. The bracket grows from `stride`, so a distant end costs no accuracy.
/// Gives infinity if f does not rise in any time that a double can hold.
template <class Function>
double RisingRoot(const Function& f, double from, double to, double stride)
{
  // An overflow is past the root, and must not reach the solver's interpolation.
  const auto tame = [&](double t)
  {
    const double value = f(t);
    return value < 1e300 ? std::max(value, -1e300) : 1e300;
  };
  double below = tame(from);
  if (below >= 0)
  {
    return from;
  }
  stride = std::max({ stride, std::abs(from) * 1e-15, std::numeric_limits<double>::min() });
  for (double growth = 2;; growth = std::min(growth * 1.25, 1e3))
  {
    const double next = std::min(from + stride, to);
    if (!std::isfinite(next) || next <= from)
    {
      return to;
    }
    const double above = tame(next);
    if (above >= 0)
    {
      std::uintmax_t iterations = 200;
      const auto bracket = boost::math::tools::toms748_solve(
        tame, from, next, below, above, boost::math::tools::eps_tolerance<double>(), iterations);
      return bracket.first + (bracket.second - bracket.first) / 2;
    }
    from = next;
    below = above;
    stride *= growth;
  }
}

/// The time, to the last bit, at which a condition that is false at `from` and true at `to` turns
/// true.
template <class Condition>
double Onset(const Condition& holds, double from, double to)
{
  for (int halving = 0; halving < 64; ++halving)
  {
    const double middle = from + (to - from) / 2;
    if (middle == from || middle == to)
    {
      break;
    }
    (holds(middle) ? to : from) = middle;
  }
  return to;
}

}
