#pragma once

#include "core/patterns/Cell.h"
#include "core/patterns/Records.h"

namespace hebbian
{

/// The values of the property Header.
enum class Header
{
  Automatic,
  FirstRow,
  None
};

/// What the user should hear about a text that was read.
struct Remarks
{
  std::string Guess; ///< what was taken for the header, if that is open to doubt
  std::vector<std::string> Warnings;
};

/// Where the table lies in a text, and how it is written.
struct Layout
{
  char Separator = ',';
  DecimalMark Mark = DecimalMark::Automatic; ///< still Automatic if the text does not settle it
  std::size_t HeaderLine = 0;                ///< 0 without a header
  std::vector<std::string> Names; ///< one for each column, as in the header; empty if it has none
  std::vector<CellTally> Columns;
  Remarks Said;
};

/// Throws InputError if the text holds no numbers.
Layout FindLayout(const TextSource& text, Header header);

/// Throws InputError if a table is past the limits.
void CheckTableSize(std::size_t columns, std::size_t cells);

}
