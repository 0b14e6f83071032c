#include "core/patterns/PatternText.h"

#include "core/base/Error.h"
#include "core/patterns/Layout.h"
#include "core/patterns/Records.h"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <array>
#include <locale>
#include <map>
#include <utility>

namespace hebbian
{
namespace
{

// Short rows are padded to the header's width, which could turn a small file into a vast table.
constexpr std::size_t MostCellsPerByte = 16;

/// Something that may occur on many lines, and is reported once.
struct Finding
{
  std::size_t Count = 0;
  std::string First;

  void Add(const Record& record, std::string_view text)
  {
    if (this->Count++ == 0)
    {
      this->First = Text(QuoteCell(text), " on line ", record.Line);
    }
  }

  void Report(const char* what, std::vector<std::string>& warnings) const
  {
    if (this->Count > 0)
    {
      warnings.push_back(Text(what, ": ", this->Count, ". The first is ", this->First, "."));
    }
  }
};

bool IsSummaryLabel(const std::string& text)
{
  static constexpr std::array<const char*, 8> labels = { "total", "totals", "sum", "mean",
    "average", "median", "sd", "sem" };
  return std::any_of(labels.begin(), labels.end(),
    [&](const char* label) { return boost::iequals(text, label, std::locale::classic()); });
}

class TableBuilder
{
public:
  explicit TableBuilder(Layout layout)
    : Shape(std::move(layout))
  {
    for (const CellTally& tally : this->Shape.Columns)
    {
      this->Table.Columns.emplace_back().IsNumeric = tally.IsNumeric() || tally.Texts == 0;
    }
  }

  std::size_t NumberOfCells() const { return this->Rows * this->Table.Columns.size(); }

  void Add(const Record& record)
  {
    if (record.Line <= this->Shape.HeaderLine)
    {
      this->CheckHeader(record);
    }
    else if (!this->IsNote(record))
    {
      this->AddRow(record);
    }
    else if (this->Rows > 0)
    {
      this->Notes.Add(record, record.Source);
    }
  }

  PatternTable Finish()
  {
    if (this->Rows == 0)
    {
      throw InputError("It has no rows of numbers.");
    }
    this->NameColumns();
    if (this->Table.Columns.empty())
    {
      throw InputError("It has no column of numbers but an index.");
    }
    this->Notes.Report("Lines of notes or totals left out", this->Table.Warnings);
    this->Strays.Report("Cells read as missing because they are not numbers", this->Table.Warnings);
    return std::move(this->Table);
  }

private:
  // A file with no header and a slip in its first row looks the same.
  void CheckHeader(const Record& record)
  {
    const CellTally tally = TallyNumericColumns(record, this->Shape.Columns);
    if (record.Line == this->Shape.HeaderLine && tally.Numbers > 0 && tally.Texts > 0)
    {
      this->Table.Warnings.push_back(
        Text("Line ", record.Line, " is read as the header, although it holds numbers."));
    }
  }

  bool IsNote(const Record& record) const
  {
    const std::string& first = record.Cells.front();
    const auto isDash = [](const std::string& cell) { return cell.empty() || cell == "-"; };
    const bool unitless =
      this->Rows == 0 && std::all_of(record.Cells.begin(), record.Cells.end(), isDash);
    if (unitless || IsSummaryLabel(first) || (record.Width() == 1 && Cell(first).IsText()))
    {
      return true;
    }
    const CellTally tally = TallyNumericColumns(record, this->Shape.Columns);
    return tally.Texts > 0 && (tally.Numbers == 0 || first.rfind('#', 0) == 0);
  }

  void AddRow(const Record& record)
  {
    const std::size_t width = this->Table.Columns.size();
    if (record.Width() > width)
    {
      throw InputError("Line ", record.Line, " has ", record.Width(), " cells, but ",
        this->Shape.HeaderLine ? Text("the header on line ", this->Shape.HeaderLine, " has ")
                               : "most lines have ",
        width, ". Name every column, and quote any cell that holds the separator.");
    }
    for (std::size_t i = 0; i < width; ++i)
    {
      const std::string_view text = i < record.Cells.size() ? record.Cells[i] : std::string_view();
      PatternColumn& column = this->Table.Columns[i];
      if (column.IsNumeric)
      {
        column.Numbers.push_back(this->Number(record, text));
      }
      else
      {
        column.Texts.emplace_back(text);
      }
    }
    ++this->Rows;
  }

  double Number(const Record& record, std::string_view text)
  {
    const Cell cell(text);
    if (cell.IsText())
    {
      this->Strays.Add(record, text);
    }
    // Semicolons come from countries where 1.234 may well be a thousand and more.
    const bool presumePoint = this->Shape.Mark == DecimalMark::Automatic &&
      this->Shape.Separator != ';' && text.find(',') == std::string_view::npos;
    const std::optional<double> value =
      cell.Value(presumePoint ? DecimalMark::Point : this->Shape.Mark);
    if (!value)
    {
      throw InputError("The number ", QuoteCell(text), " on line ", record.Line,
        " is ambiguous: its mark may start the decimals or group the thousands. "
        "Set DecimalMark to Point or Comma.");
    }
    return *value;
  }

  // Leaves out the columns without a name that are an index, or hold nothing.
  void NameColumns()
  {
    std::vector<PatternColumn> kept;
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < this->Table.Columns.size(); ++i)
    {
      // XML cannot hold these, so a state file that listed the name would not open.
      std::string given = this->Shape.Names[i];
      std::replace_if(
        given.begin(), given.end(),
        [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; }, '?');
      const CellTally& tally = this->Shape.Columns[i];
      const bool isIndex = i == 0 && this->Shape.HeaderLine > 0;
      if (given.empty() && (isIndex || tally.Numbers + tally.Texts == 0))
      {
        continue;
      }
      const std::string stem = given.empty() ? Text("Column ", kept.size() + 1) : given;
      std::string name = stem;
      while (uses.count(name) > 0)
      {
        name = Text(stem, " (", ++uses[stem], ")");
      }
      uses[name] = 1;
      kept.emplace_back(std::move(this->Table.Columns[i])).Name = name;
    }
    this->Table.Columns = std::move(kept);
  }

  Layout Shape;
  PatternTable Table;
  std::size_t Rows = 0;
  Finding Notes;
  Finding Strays;
};

}

PatternTable ParsePatterns(std::string_view bytes, DecimalMark mark)
{
  const std::string_view text = RequireUtf8(bytes);
  Layout layout = FindLayout(text);
  if (mark != DecimalMark::Automatic)
  {
    layout.Mark = mark;
  }
  TableBuilder builder(layout);
  RecordReader reader(text, layout.Separator);
  for (Record record; reader.Next(record);)
  {
    builder.Add(record);
    if (builder.NumberOfCells() > MostCellsPerByte * text.size())
    {
      throw InputError(
        "Most lines have far fewer cells than the ", layout.Names.size(), " columns of the table.");
    }
  }
  return builder.Finish();
}

}
