#pragma once

#include <cmath>
#include <initializer_list>

namespace hebbian
{

/// The double nearest to digits × 10^exponent, for moderate exponents.
inline double Decimal(double digits, double exponent)
{
  return exponent < 0 ? digits / std::pow(10.0, -exponent) : digits * std::pow(10.0, exponent);
}

/// The largest of 1, 2 or 5 times a power of ten that does not exceed the positive value.
inline double RoundDown(double value)
{
  const double exponent = std::floor(std::log10(value));
  for (const double digit : { 5, 2 })
  {
    if (Decimal(digit, exponent) <= value)
    {
      return Decimal(digit, exponent);
    }
  }
  return Decimal(1, exponent);
}

/// The positive value, raised to one that suits the end of an axis.
inline double RoundUp(double value)
{
  const double exponent = std::floor(std::log10(value));
  for (const double digits : { 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0 })
  {
    if (Decimal(digits, exponent) >= value)
    {
      return Decimal(digits, exponent);
    }
  }
  return Decimal(1, exponent + 1);
}

}
