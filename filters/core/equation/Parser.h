#pragma once

#include "core/base/Error.h"

#include <algorithm>
#include <string>
#include <vector>

namespace hebbian
{

/// A number, a name, or an operator or function that takes the terms before it.
struct Term
{
  std::string Word; ///< empty for a number
  double Value = 0;
  int Arguments = -1; ///< -1 for a number or a name
  std::size_t Place = 0;
};

/// The text of a property, and its terms in postfix order.
struct Expression
{
  std::string Property;
  std::string Source;
  std::vector<Term> Terms;

  template <class... Parts>
  InputError MistakeAt(std::size_t place, const Parts&... cause) const
  {
    return InputError(this->Property, " \"", this->Source, "\" has a mistake at character ",
      std::min(place, this->Source.size() - 1) + 1, ": ", cause...);
  }
};

/// Throws InputError, with the place of the mistake. Names are not looked up yet.
Expression ParseExpression(const std::string& property, const std::string& text,
  std::size_t begin = 0, std::size_t end = std::string::npos);

}
