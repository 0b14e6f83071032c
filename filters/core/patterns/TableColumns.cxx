#include "core/patterns/TableColumns.h"

#include "core/base/Checks.h"
#include "core/patterns/Cell.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace hebbian
{
namespace
{

constexpr const char* UsePatternFile =
  " If ParaView's CSV reader made this table, open the file with HebbianPatternFile instead "
  "(Sources, Hebbian Learning).";

/// A column of any type, as numbers.
struct NumericColumn
{
  std::string Name;
  std::vector<double> Values; ///< NaN for a cell that is missing or text
  CellTally Tally;
  std::optional<std::string> Ambiguous; ///< the first number that can be read in two ways
};

NumericColumn ToNumbers(const TableSource& table, std::size_t index)
{
  ColumnCells cells = table.CellsOf(index);
  NumericColumn column{ table.Names[index], std::move(cells.Numbers), {}, {} };
  column.Tally.Numbers = std::count_if(
    column.Values.begin(), column.Values.end(), [](double value) { return !std::isnan(value); });
  for (const std::string& text : cells.Texts)
  {
    column.Tally.Add(Cell(text));
  }
  const auto number = [&](const std::string& text)
  {
    const bool hasComma = text.find(',') != std::string::npos;
    const std::optional<double> value =
      Cell(text).Value(column.Tally.Mark(hasComma ? DecimalMark::Automatic : DecimalMark::Point));
    if (!value && !column.Ambiguous)
    {
      column.Ambiguous = text;
    }
    return value.value_or(0);
  };
  std::transform(cells.Texts.begin(), cells.Texts.end(), std::back_inserter(column.Values), number);
  return column;
}

std::string ListColumns(const std::vector<std::string>& names)
{
  std::string list;
  for (const std::string& name : names)
  {
    list += (list.empty() ? "" : ", ") + QuoteCell(name);
  }
  return " The table's columns are " + list + ".";
}

// What ParaView's CSV reader makes of other separators, and of a file with no header.
std::string MisreadSign(const std::vector<std::string>& names)
{
  const auto unsplit = [](const std::string& name)
  { return name.find_first_of(";\t") != std::string::npos; };
  const auto number = [](const std::string& name) { return Cell(name).IsNumber(); };
  if (std::any_of(names.begin(), names.end(), unsplit))
  {
    return " The table looks misread: a column's name holds a semicolon or a tab.";
  }
  if (names.size() == 1)
  {
    return " The table looks misread: it has only one column.";
  }
  // pandas names columns 0, 1, ... by default.
  if (std::all_of(names.begin(), names.end(), number) && (names[0] != "0" || names[1] != "1"))
  {
    return " The table looks misread: its columns' names are numbers, like a row of data.";
  }
  return "";
}

void CheckUnambiguous(const std::string& property, const NumericColumn& column)
{
  if (column.Ambiguous)
  {
    throw InputError(property, ": the number ", QuoteCell(*column.Ambiguous), " in column ",
      QuoteCell(column.Name), " is ambiguous: its mark may start the decimals or group the ",
      "thousands.", UsePatternFile);
  }
}

bool CountsRows(const std::vector<double>& values)
{
  const auto skips = [](double a, double b) { return b != a + 1; };
  return values.size() >= 10 && (values[0] == 0 || values[0] == 1) &&
    std::adjacent_find(values.begin(), values.end(), skips) == values.end();
}

bool IsIndexName(const std::string& name)
{
  return name.empty() || name == "Unnamed: 0" || name == "index" || name == "Index";
}

class ColumnChooser
{
public:
  ColumnChooser(const TableSource& table, std::vector<std::string> asked)
    : Table(table)
    , Names(table.Names)
    , Taken(std::move(asked))
    , Sign(MisreadSign(this->Names))
  {
  }

  const std::string& SignOfMisreading() const { return this->Sign; }

  NumericColumn Named(const std::string& property, const std::string& name) const
  {
    // ParaView's CSV reader keeps the space in "left, right".
    const auto matches = [&](const std::string& other) { return TrimBlanks(other) == name; };
    auto found = std::find(this->Names.begin(), this->Names.end(), name);
    if (found == this->Names.end())
    {
      found = std::find_if(this->Names.begin(), this->Names.end(), matches);
    }
    if (found == this->Names.end())
    {
      this->Refuse(Text(property, ": there is no column named ", QuoteCell(name), "."), false);
    }
    const std::size_t i = found - this->Names.begin();
    if (this->Table.Components[i] != 1)
    {
      throw InputError(property, ": column ", QuoteCell(name), " has ", this->Table.Components[i],
        " components, and an input needs one.");
    }
    NumericColumn column = ToNumbers(this->Table, i);
    if (column.Tally.Numbers == 0)
    {
      this->Refuse(Text(property, ": column ", QuoteCell(name), " holds no numbers."), false);
    }
    return column;
  }

  NumericColumn NextNumeric(const std::string& property)
  {
    for (std::size_t i = 0; i < this->Names.size(); ++i)
    {
      const std::string& name = this->Names[i];
      const auto same = [&](const std::string& other)
      { return TrimBlanks(other) == TrimBlanks(name); };
      if (IsIndexName(name) || this->Table.Components[i] != 1 ||
        std::any_of(this->Taken.begin(), this->Taken.end(), same))
      {
        continue;
      }
      NumericColumn column = ToNumbers(this->Table, i);
      if (column.Tally.IsNumeric())
      {
        this->Taken.push_back(name);
        return column;
      }
    }
    this->Refuse(Text(property, ": the table has too few numeric columns; two are needed."), true);
  }

private:
  [[noreturn]] void Refuse(const std::string& cause, bool suspectReader) const
  {
    throw InputError(cause, ListColumns(this->Names), this->Sign,
      suspectReader || !this->Sign.empty() ? UsePatternFile : "");
  }

  const TableSource& Table;
  const std::vector<std::string>& Names;
  std::vector<std::string> Taken;
  std::string Sign;
};

void KeepCompleteRows(const std::vector<NumericColumn>& columns, InputColumns& inputs)
{
  std::size_t rows = 0;
  std::size_t incomplete = 0;
  // Any column after the inputs' has the frequencies.
  const bool isWeighted = columns.size() > inputs.Names.size();
  bool hasText = false;
  for (const NumericColumn& column : columns)
  {
    rows = std::max(rows, column.Values.size());
    hasText = hasText || column.Tally.Texts > 0;
  }
  PatternList& patterns = inputs.Patterns;
  patterns.Rows.reserve(rows);
  for (std::size_t row = 0; row < rows; ++row)
  {
    const auto isFinite = [&](const NumericColumn& column)
    { return row < column.Values.size() && std::isfinite(column.Values[row]); };
    if (!std::all_of(columns.begin(), columns.end(), isFinite))
    {
      ++incomplete;
    }
    else if (!isWeighted || columns.back().Values[row] > 0)
    {
      Vector& pattern = patterns.Rows.emplace_back(Vector::Zero());
      for (std::size_t i = 0; i < inputs.Names.size(); ++i)
      {
        pattern[static_cast<Index>(i)] = columns[i].Values[row];
      }
      patterns.Frequencies.insert(
        patterns.Frequencies.end(), isWeighted ? 1 : 0, columns.back().Values[row]);
    }
  }

  const std::size_t used = patterns.Rows.size();
  const std::string hint =
    hasText ? Text(" Some cells are text, as in a title or a row of units.", UsePatternFile) : "";
  if (used < 2)
  {
    throw InputError("Input has too few rows: ", used, " of ", rows,
      " with a finite value in every chosen column",
      isWeighted ? " and a WeightColumn above zero" : "", ", and at least 2 are needed.", hint);
  }
  if (incomplete > 0)
  {
    inputs.Warnings.push_back(Text("Skipped ", incomplete, " of ", rows,
      " rows for a missing or non-finite value in a chosen column.", hint));
  }
}

}

InputColumns ReadInputColumns(
  const TableSource& table, const std::array<std::string, 3>& names, const std::string& frequencies)
{
  if (table.Names.empty())
  {
    throw InputError("Input is an empty table, with no rows or columns.", UsePatternFile);
  }
  ColumnChooser chooser(table, { names[0], names[1], names[2], frequencies });
  InputColumns inputs;
  std::vector<NumericColumn> columns;
  const std::size_t count = NamesColumn(names[2]) ? 3 : 2;
  for (std::size_t i = 0; i < count; ++i)
  {
    const std::string property = Text("Column", i + 1);
    const std::string& name = names.at(i);
    const NumericColumn& column = columns.emplace_back(
      name.empty() ? chooser.NextNumeric(property) : chooser.Named(property, name));
    CheckUnambiguous(property, column);
    if (name.empty() && CountsRows(column.Values))
    {
      inputs.Warnings.push_back(Text(property, " defaults to ", QuoteCell(column.Name),
        ", which only counts the rows. Set ", property, " to the input that you mean."));
    }
    inputs.Names.push_back(column.Name);
  }
  if (!chooser.SignOfMisreading().empty())
  {
    inputs.Warnings.push_back(chooser.SignOfMisreading().substr(1) + UsePatternFile);
  }
  if (NamesColumn(frequencies))
  {
    const NumericColumn& column = columns.emplace_back(chooser.Named("WeightColumn", frequencies));
    CheckUnambiguous("WeightColumn", column);
    const std::string subject = "Each value of WeightColumn " + QuoteCell(column.Name);
    for (const double frequency : column.Values)
    {
      CheckNotNegative(subject, std::isfinite(frequency) ? frequency : 0);
    }
  }
  KeepCompleteRows(columns, inputs);
  return inputs;
}

}
