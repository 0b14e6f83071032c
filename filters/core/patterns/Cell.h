#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hebbian
{

/// Which of "." and "," ends a number's whole part. The other may group its thousands.
enum class DecimalMark
{
  Automatic,
  Point,
  Comma
};

/// Without the spaces, tabs and no-break spaces at either end.
std::string_view TrimBlanks(std::string_view text);

/// The user's text in quotes, cut to a length that suits a message.
std::string QuoteCell(std::string_view text);

/// What the text of one cell can mean.
class Cell
{
public:
  explicit Cell(std::string_view text);

  /// Blank, or a word such as NA or #DIV/0! that programs write in place of a value.
  bool IsMissing() const { return this->Missing; }
  bool IsNumber() const { return this->WithPoint || this->WithComma; }
  bool IsText() const { return !this->IsNumber() && !this->IsMissing(); }

  /// The only mark that makes this a number, or Automatic if both or neither do.
  DecimalMark ProvenMark() const;

  /// NaN unless this is a number. Empty for one such as 1,234 while the mark is Automatic.
  std::optional<double> Value(DecimalMark mark) const;

private:
  std::optional<double> WithPoint;
  std::optional<double> WithComma;
  bool Missing = false;
};

/// Counts of the kinds of cell in a column.
struct CellTally
{
  std::size_t Numbers = 0;
  std::size_t Texts = 0;
  std::size_t DecimalPoints = 0;
  std::size_t DecimalCommas = 0;

  void Add(const Cell& cell);
  bool IsNumeric() const { return this->Numbers > 0 && this->Numbers >= this->Texts; }

  /// The mark that the cells prove; `unproven` if none does, and Automatic if they disagree.
  DecimalMark Mark(DecimalMark unproven) const;
};

}
