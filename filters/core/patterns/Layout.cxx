#include "core/patterns/Layout.h"

#include "core/base/Error.h"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace hebbian
{
namespace
{

constexpr int RecordsThatDecideSeparator = 2000;

// A wrong separator leaves digits stuck to their neighbours, or to the right separator.
std::size_t DigitsInNumbers(const Record& record, char separator)
{
  const bool bySpaces = separator == ' ';
  const bool hasOtherSeparator = record.Source.find_first_of("\t;|") != std::string::npos;
  if (record.Cells.size() < 2 || (bySpaces && hasOtherSeparator))
  {
    return 0;
  }
  std::size_t digits = 0;
  for (const std::string& text : record.Cells)
  {
    if (Cell(text).IsNumber())
    {
      digits +=
        std::count_if(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
    }
    else if (bySpaces && text.find(',') != std::string::npos)
    {
      return 0;
    }
  }
  return digits;
}

char FindSeparator(std::string_view text)
{
  char best = ',';
  std::size_t mostDigits = 0;
  for (const char separator : { '\t', ';', '|', ',', ' ' })
  {
    RecordReader reader(text, separator);
    Record record;
    std::size_t digits = 0;
    for (int i = 0; i < RecordsThatDecideSeparator && reader.Next(record); ++i)
    {
      digits += DigitsInNumbers(record, separator);
    }
    if (digits > mostDigits)
    {
      best = separator;
      mostDigits = digits;
    }
  }
  return best;
}

// Tallies the records that hold a number, and returns their commonest number of cells.
std::size_t TallyColumns(RecordReader reader, std::vector<CellTally>& columns)
{
  std::map<std::size_t, std::size_t> recordsOfSize;
  for (Record record; reader.Next(record);)
  {
    const std::vector<Cell> cells(record.Cells.begin(), record.Cells.end());
    if (std::any_of(cells.begin(), cells.end(), [](const Cell& cell) { return cell.IsNumber(); }))
    {
      ++recordsOfSize[cells.size()];
      columns.resize(std::max(columns.size(), cells.size()));
      for (std::size_t i = 0; i < cells.size(); ++i)
      {
        columns[i].Add(cells[i]);
      }
    }
  }
  const auto commonest = std::max_element(recordsOfSize.rbegin(), recordsOfSize.rend(),
    [](const auto& a, const auto& b) { return a.second < b.second; });
  return recordsOfSize.empty() ? 0 : commonest->first;
}

// pandas writes ",0,1,2" above a frame whose columns were never named.
bool IsNumberedHeader(const Record& record)
{
  for (std::size_t i = 1; i < record.Cells.size(); ++i)
  {
    if (record.Cells[i] != std::to_string(i - 1))
    {
      return false;
    }
  }
  return record.Cells.size() > 2 && record.Cells[0].empty();
}

bool IsUnit(std::string_view text)
{
  static constexpr std::array<std::string_view, 27> units = { "Hz", "kHz", "s", "ms", "sec", "min",
    "V", "mV", "uV", "\u00B5V", "\u03BCV", "pA", "nA", "nS", "m", "cm", "mm", "g", "kg", "%", "deg",
    "a.u.", "spikes", "count", "unit", "units", "-" };
  return text.empty() || text.front() == '(' || text.front() == '[' ||
    boost::ends_with(text, "/s") || boost::ends_with(text, "/sec") ||
    std::find(units.begin(), units.end(), text) != units.end();
}

// NumPy writes its header as a comment, and R gives its row labels no header cell.
void AlignWithData(Record& header, const Layout& layout, std::size_t width)
{
  std::vector<std::string>& cells = header.Cells;
  if (layout.Separator == ' ' && cells.size() > width && cells.front() == "#")
  {
    cells.erase(cells.begin());
  }
  else if (boost::starts_with(cells.front(), "# "))
  {
    cells.front() = std::string(TrimBlanks(cells.front().substr(2)));
  }
  else if (cells.size() + 1 == width && cells.size() > 1 && header.Source.front() == '"' &&
    layout.Columns.front().DecimalPoints + layout.Columns.front().DecimalCommas == 0 &&
    layout.Columns[width - 1].Numbers + layout.Columns[width - 1].Texts > 0)
  {
    cells.insert(cells.begin(), "");
  }
}

enum class HeaderRank
{
  Title,
  Partial,
  UnitsOrNumbers,
  Names
};

HeaderRank RankAsHeader(const Record& record, const Layout& layout, std::size_t width)
{
  const std::vector<std::string>& cells = record.Cells;
  if (record.Width() < std::min<std::size_t>(2, width))
  {
    return HeaderRank::Title;
  }
  // The first column may be an index, which has no name.
  for (std::size_t i = 1; i < width; ++i)
  {
    if (layout.Columns[i].IsNumeric() && (i >= cells.size() || cells[i].empty()))
    {
      return HeaderRank::Partial;
    }
  }
  const bool repeats = cells.size() > 1 &&
    std::all_of(cells.begin(), cells.end(),
      [&](const std::string& cell) { return cell.empty() || cell == cells[record.Width() - 1]; });
  const bool isUnits = repeats || std::all_of(cells.begin(), cells.end(), IsUnit);
  const bool hasNumbers = TallyNumericColumns(record, layout.Columns).Numbers > 0;
  return isUnits || hasNumbers ? HeaderRank::UnitsOrNumbers : HeaderRank::Names;
}

// Titles and export details lie above the header, and units below it. So the header is the
// lowest of the records above the data that look most like one.
std::optional<Record> FindHeader(RecordReader reader, const Layout& layout, std::size_t width)
{
  std::optional<Record> header;
  HeaderRank best = HeaderRank::Partial;
  const std::size_t numeric = std::count_if(layout.Columns.begin(), layout.Columns.end(),
    [](const CellTally& column) { return column.IsNumeric(); });
  for (Record record; reader.Next(record);)
  {
    if (!header && IsNumberedHeader(record))
    {
      return record;
    }
    const CellTally tally = TallyNumericColumns(record, layout.Columns);
    const bool hasText = tally.Texts > 0;
    if (!hasText && tally.Numbers > 0 && (best == HeaderRank::Names || 2 * tally.Numbers > numeric))
    {
      break;
    }
    AlignWithData(record, layout, width);
    const HeaderRank rank = RankAsHeader(record, layout, width);
    if (hasText && (rank > best || (rank == best && (!header || rank == HeaderRank::Names))))
    {
      header = record;
      best = rank;
    }
  }
  return header;
}

DecimalMark FindMark(const Layout& layout)
{
  CellTally all;
  for (const CellTally& column : layout.Columns)
  {
    all.DecimalPoints += column.IsNumeric() ? column.DecimalPoints : 0;
    all.DecimalCommas += column.IsNumeric() ? column.DecimalCommas : 0;
  }
  return all.Mark(DecimalMark::Automatic);
}

}

Layout FindLayout(std::string_view text)
{
  Layout layout;
  layout.Separator = FindSeparator(text);
  const RecordReader reader(text, layout.Separator);
  const std::size_t width = TallyColumns(reader, layout.Columns);
  if (width == 0)
  {
    throw InputError("It has no rows of numbers.");
  }
  layout.Mark = FindMark(layout);
  if (const std::optional<Record> header = FindHeader(reader, layout, width))
  {
    layout.HeaderLine = header->Line;
    layout.Names = header->Cells;
  }
  else
  {
    layout.Names.resize(width);
  }
  layout.Columns.resize(layout.Names.size());
  return layout;
}

CellTally TallyNumericColumns(const Record& record, const std::vector<CellTally>& columns)
{
  CellTally tally;
  for (std::size_t i = 0; i < std::min(record.Cells.size(), columns.size()); ++i)
  {
    if (columns[i].IsNumeric())
    {
      tally.Add(Cell(record.Cells[i]));
    }
  }
  return tally;
}

}
