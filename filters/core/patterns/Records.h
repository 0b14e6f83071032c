#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hebbian
{

/// One row of delimited text.
struct Record
{
  std::size_t Line = 0; ///< where it starts, counted from 1
  std::string_view Source;
  std::vector<std::string> Cells; ///< unquoted and trimmed

  /// The number of cells up to the last that is not blank.
  std::size_t Width() const;
};

/// Splits text into records as RFC 4180 does, with any line end, passing over blank ones.
/// A space as the separator stands for a run of spaces. A stray quote is an ordinary character.
class RecordReader
{
public:
  RecordReader(std::string_view text, char separator);

  /// False at the end of the text.
  bool Next(Record& record);

private:
  void ReadCells(std::vector<std::string>& cells);

  const char* Position;
  const char* End;
  char Separator;
  std::size_t Line = 1;
};

/// The text without its byte-order mark. Throws InputError, naming the line, unless it is UTF-8.
std::string_view RequireUtf8(std::string_view bytes);

}
