#include "core/patterns/Cell.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>

namespace hebbian
{
namespace
{

constexpr std::string_view NoBreakSpace = "\u00A0";

bool IsMissingWord(std::string_view text)
{
  static constexpr std::array<std::string_view, 19> words = { "", "NA", "N/A", "<NA>", "NaN",
    "-NaN", "null", "None", "missing", "-", "--", "\u2013", "\u2014", ".", "?", "#N/A", "#DIV/0!",
    "#VALUE!", "#NUM!" };
  return std::any_of(words.begin(), words.end(),
    [&](std::string_view word)
    { return word.size() == text.size() && boost::iequals(word, text, std::locale::classic()); });
}

std::optional<double> ParsePlainNumber(std::string_view text)
{
  if (text.size() > 1 && text[0] == '+' && text[1] != '-')
  {
    text.remove_prefix(1);
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size())
  {
    return std::nullopt;
  }
  // A number that no double can hold is one more value that cannot be used.
  return error == std::errc() ? value : std::numeric_limits<double>::quiet_NaN();
}

// Whether these digits and separators have the form 12,345,678.
bool IsGroupedInThrees(std::string_view whole, std::string_view separators)
{
  if (whole.empty() || whole.front() == '0')
  {
    return false;
  }
  for (std::size_t i = 0; i < whole.size(); ++i)
  {
    const bool isSeparator = separators.find(whole[i]) != std::string_view::npos;
    if (isSeparator != (i > 0 && (whole.size() - i) % 4 == 0))
    {
      return false;
    }
  }
  return whole.size() % 4 != 0;
}

std::optional<double> ParseMarkedNumber(std::string text, char mark, std::string_view separators)
{
  const std::size_t begin = std::min(text.find_first_not_of("+-"), text.size());
  const std::size_t end = std::min(text.find(mark, begin), text.size());
  const std::size_t separator = text.find_last_of(separators);
  if (separator != std::string::npos &&
    (separator > end || !IsGroupedInThrees(text.substr(begin, end - begin), separators)))
  {
    return std::nullopt;
  }
  const auto isSeparator = [&](char c) { return separators.find(c) != std::string_view::npos; };
  text.erase(std::remove_if(text.begin(), text.end(), isSeparator), text.end());
  std::replace(text.begin(), text.end(), mark, '.');
  return ParsePlainNumber(text);
}

std::string WithAsciiSigns(std::string_view text)
{
  std::string ascii(text);
  if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c > 127; }))
  {
    boost::replace_all(ascii, "\u2212", "-");
    boost::replace_all(ascii, "\u202F", " ");
    boost::replace_all(ascii, NoBreakSpace, " ");
  }
  return ascii;
}

}

std::string_view TrimBlanks(std::string_view text)
{
  for (std::size_t before = 0; before != text.size();)
  {
    before = text.size();
    for (const std::string_view blank : { std::string_view(" "), { "\t", 1 }, NoBreakSpace })
    {
      text.remove_prefix(boost::starts_with(text, blank) ? blank.size() : 0);
      text.remove_suffix(boost::ends_with(text, blank) ? blank.size() : 0);
    }
  }
  return text;
}

std::string QuoteCell(std::string_view text)
{
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  const auto continuesCharacter = [](unsigned char byte) { return (byte & 0xC0) == 0x80; };
  while (length < text.size() && length > 0 && continuesCharacter(text[length]))
  {
    --length;
  }
  return '"' + std::string(text.substr(0, length)) + (length < text.size() ? "...\"" : "\"");
}

Cell::Cell(std::string_view text)
{
  text = TrimBlanks(text);
  // Most cells are plain numbers, and one can have grouped thousands only if it ends like 1.234.
  const std::optional<double> plain = ParsePlainNumber(text);
  const std::size_t point = text.find('.');
  if (plain && std::isfinite(*plain) && (point == std::string::npos || point + 4 != text.size()))
  {
    this->WithPoint = plain;
    this->WithComma = point == std::string::npos ? plain : std::nullopt;
    return;
  }
  this->Missing = IsMissingWord(text);
  if (!this->Missing)
  {
    const std::string ascii = WithAsciiSigns(text);
    this->WithPoint = ParseMarkedNumber(ascii, '.', ", '");
    this->WithComma = ParseMarkedNumber(ascii, ',', ". '");
  }
}

DecimalMark Cell::ProvenMark() const
{
  if (this->WithPoint.has_value() == this->WithComma.has_value())
  {
    return DecimalMark::Automatic;
  }
  return this->WithPoint ? DecimalMark::Point : DecimalMark::Comma;
}

std::optional<double> Cell::Value(DecimalMark mark) const
{
  if (!this->WithPoint || !this->WithComma)
  {
    const double missing = std::numeric_limits<double>::quiet_NaN();
    return this->WithPoint.value_or(this->WithComma.value_or(missing));
  }
  const bool differ = *this->WithPoint < *this->WithComma || *this->WithPoint > *this->WithComma;
  if (differ && mark == DecimalMark::Automatic)
  {
    return std::nullopt;
  }
  return mark == DecimalMark::Comma ? this->WithComma : this->WithPoint;
}

void CellTally::Add(const Cell& cell)
{
  this->Numbers += cell.IsNumber() ? 1 : 0;
  this->Texts += cell.IsText() ? 1 : 0;
  this->DecimalPoints += cell.ProvenMark() == DecimalMark::Point ? 1 : 0;
  this->DecimalCommas += cell.ProvenMark() == DecimalMark::Comma ? 1 : 0;
}

DecimalMark CellTally::Mark(DecimalMark unproven) const
{
  if (this->DecimalCommas > 0)
  {
    return this->DecimalPoints > 0 ? DecimalMark::Automatic : DecimalMark::Comma;
  }
  return this->DecimalPoints > 0 ? DecimalMark::Point : unproven;
}

}
