#include "core/patterns/Records.h"

#include "core/base/Error.h"
#include "core/patterns/Cell.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/utf.hpp>
#include <boost/spirit/home/x3.hpp>

#include <algorithm>

namespace hebbian
{
namespace
{

std::size_t CountLineEnds(const char* begin, const char* end)
{
  std::size_t count = 0;
  for (const char* c = begin; c != end; ++c)
  {
    count += *c == '\r' || (*c == '\n' && (c == begin || c[-1] != '\r')) ? 1 : 0;
  }
  return count;
}

}

std::size_t Record::Width() const
{
  const auto filled = [](const std::string& cell) { return !cell.empty(); };
  return this->Cells.rend() - std::find_if(this->Cells.rbegin(), this->Cells.rend(), filled);
}

RecordReader::RecordReader(std::string_view text, char separator)
  : Position(text.data())
  , End(text.data() + text.size())
  , Separator(separator)
{
}

bool RecordReader::Next(Record& record)
{
  while (this->Position != this->End)
  {
    const char* begin = this->Position;
    this->ReadCells(record.Cells);
    record.Line = this->Line;
    record.Source = std::string_view(begin, this->Position - begin);
    boost::spirit::x3::parse(this->Position, this->End, boost::spirit::x3::eol);
    this->Line += CountLineEnds(begin, this->Position);
    if (record.Width() > 0)
    {
      return true;
    }
  }
  return false;
}

void RecordReader::ReadCells(std::vector<std::string>& cells)
{
  namespace x3 = boost::spirit::x3;
  const auto take = [&](const auto& parser)
  { return x3::parse(this->Position, this->End, parser); };
  const auto separator = x3::lit(this->Separator);
  const auto spaces = *x3::lit(' ');
  const auto cellEnd = separator | '\r' | '\n' | x3::eoi;
  const auto quoted =
    '"' >> *(x3::lit("\"\"") | (x3::char_ - '"')) >> '"' >> &(cellEnd | (spaces >> cellEnd));

  cells.clear();
  do
  {
    take(spaces);
    const char* begin = this->Position;
    const bool isQuoted = take(quoted);
    std::string_view text(begin, this->Position - begin);
    take(*(x3::char_ - cellEnd));
    text =
      isQuoted ? text.substr(1, text.size() - 2) : std::string_view(begin, this->Position - begin);
    cells.emplace_back(TrimBlanks(text));
    if (isQuoted)
    {
      boost::replace_all(cells.back(), "\"\"", "\"");
    }
  } while (take(separator));
}

std::string_view RequireUtf8(std::string_view bytes)
{
  namespace utf = boost::locale::utf;
  const char* end = bytes.data() + bytes.size();
  for (const char* position = bytes.data(); position != end;)
  {
    const char* character = position;
    const utf::code_point code = utf::utf_traits<char>::decode(position, end);
    if (code == utf::illegal || code == utf::incomplete || code == 0)
    {
      throw InputError("Line ", CountLineEnds(bytes.data(), character) + 1,
        " is not UTF-8 text. Save the file as \"CSV UTF-8\".");
    }
  }
  const std::string_view byteOrderMark = "\uFEFF";
  return bytes.substr(boost::starts_with(bytes, byteOrderMark) ? byteOrderMark.size() : 0);
}

}
