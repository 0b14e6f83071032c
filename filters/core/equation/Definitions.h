#pragma once

#include "core/equation/Parser.h"

#include <optional>

namespace hebbian
{

/// One `name = expression` of the property Definitions.
struct Definition
{
  Term Name;
  Expression Meaning;
  std::size_t Begin = 0; ///< of the expression, in the property's text
  std::size_t End = 0;

  /// Its value, if it is a plain number.
  std::optional<double> Number() const;
};

/// Throws InputError.
std::vector<Definition> ParseDefinitions(const std::string& text);

/// The text with another value for the plain number of that name. Throws InputError.
std::string Redefined(
  const std::string& text, const char* property, const std::string& name, double value);

}
