#pragma once

#include "core/patterns/Cell.h"

#include <string>
#include <string_view>
#include <vector>

namespace hebbian
{

struct PatternColumn
{
  std::string Name; ///< never empty, and unique in its table
  bool IsNumeric = true;
  std::vector<double> Numbers;    ///< of a numeric column, with NaN for a missing value
  std::vector<std::string> Texts; ///< of any other column
};

struct PatternTable
{
  std::vector<PatternColumn> Columns; ///< all of one length
  std::vector<std::string> Warnings;
};

/// Reads the bytes of a delimited text file as people save it: see docs/pattern-files.md.
/// Throws InputError.
PatternTable ParsePatterns(std::string_view bytes, DecimalMark mark = DecimalMark::Automatic);

}
