#pragma once

#include "core/base/Error.h"

#include <array>
#include <cmath>
#include <string>

namespace hebbian
{

template <std::size_t Count>
using Reals = std::array<double, Count>;

/// Products of three numbers of this size still fit in a double.
inline constexpr double LargestInput = 1e100;

inline void CheckNumber(const std::string& property, double value)
{
  if (!(std::abs(value) <= LargestInput))
  {
    throw InputError(
      property, " must be a finite number no larger in size than 1e100, but it is ", value, ".");
  }
}

inline void CheckPositive(const std::string& property, double value)
{
  CheckNumber(property, value);
  if (value < 1 / LargestInput)
  {
    throw InputError(property, " must be positive (at least 1e-100), but it is ", value, ".");
  }
}

inline void CheckNotNegative(const std::string& property, double value)
{
  CheckNumber(property, value);
  if (value < 0)
  {
    throw InputError(property, " must not be negative, but it is ", value, ".");
  }
}

inline void CheckInterval(const std::string& property, double lower, double upper)
{
  CheckNumber(property, lower);
  CheckNumber(property, upper);
  if (upper - lower < 1 / LargestInput)
  {
    throw InputError(property, " must run from a lower to a higher value (at least 1e-100 apart), ",
      "but it runs from ", lower, " to ", upper, ".");
  }
}

inline void CheckAtLeast(const std::string& property, int value, int least)
{
  if (value < least)
  {
    throw InputError(property, " must be at least ", least, ", but it is ", value, ".");
  }
}

inline void CheckChoice(const std::string& property, int value, int first, int last)
{
  if (value < first || value > last)
  {
    throw InputError(property, " must be from ", first, " to ", last, ", but it is ", value, ".");
  }
}

///@{
/// The same, in the form that a table of settings takes.
inline void CheckRange(const std::string& property, const Reals<2>& range)
{
  CheckInterval(property, range[0], range[1]);
}

template <int Least>
void CheckFrom(const std::string& property, int value)
{
  CheckAtLeast(property, value, Least);
}

template <int Count>
void CheckOneOf(const std::string& property, int value)
{
  CheckChoice(property, value, 0, Count - 1);
}

/// For a property that can take any value, or that is checked only where it is used.
inline constexpr auto Unchecked = [](const char*, const auto&) {};
///@}

}
