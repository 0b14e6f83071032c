#pragma once

#include "core/patterns/Cell.h"
#include "core/patterns/Records.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hebbian
{

/// Where the table lies in a text, and how it is written.
struct Layout
{
  char Separator = ',';
  DecimalMark Mark = DecimalMark::Automatic; ///< still Automatic if the text does not settle it
  std::size_t HeaderLine = 0;                ///< 0 without a header
  std::vector<std::string> Names; ///< one for each column, as in the header; empty if it has none
  std::vector<CellTally> Columns;
};

/// Throws InputError if the text holds no numbers.
Layout FindLayout(std::string_view text);

/// How many of the record's cells in the numeric columns are numbers, and how many text.
CellTally TallyNumericColumns(const Record& record, const std::vector<CellTally>& columns);

}
