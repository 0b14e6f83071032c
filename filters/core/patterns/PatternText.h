#pragma once

#include "core/patterns/Layout.h"

#include <functional>

namespace hebbian
{

/// Takes a table's columns in order. Their names are unique and not empty, and their lengths equal.
struct TableSink
{
  /// Returns the memory that the column is then read into, with NaN for a missing value.
  std::function<double*(const std::string& name, std::size_t rows)> AddNumbers;
  std::function<void(const std::string& name, const std::vector<std::string>& texts)> AddTexts;
};

/// Reads delimited text as people save it: see docs/pattern-files.md. It goes through the text
/// several times, so as never to hold that or a second copy of the numbers. Throws InputError.
Remarks ReadPatternText(
  const TextSource& text, DecimalMark mark, Header header, const TableSink& sink);

}
