#include "core/patterns/TableColumns.h"

#include "core/base/Checks.h"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <cmath>
#include <locale>
#include <map>

namespace hebbian
{
namespace
{

// The differences between neighbours, where both are numbers.
std::vector<double> StepsOf(const std::vector<double>& values)
{
  std::vector<double> steps;
  steps.reserve(values.size());
  for (std::size_t k = 1; k < values.size(); ++k)
  {
    if (const double step = values[k] - values[k - 1]; std::isfinite(step))
    {
      steps.push_back(step);
    }
  }
  return steps;
}

// Four steps in five are much the same. The rest allow for wrapping round and for dropped samples.
bool RisesEvenly(std::vector<double> steps)
{
  const auto middle = steps.begin() + steps.size() / 2;
  std::nth_element(steps.begin(), middle, steps.end());
  const auto isUsual = [&](double step) { return std::abs(step - *middle) < 0.1 * *middle; };
  const std::size_t usual = std::count_if(steps.begin(), steps.end(), isUsual);
  return 5 * usual >= 4 * steps.size();
}

bool SoundsLikeIndex(const std::string& name)
{
  static constexpr std::array<const char*, 10> words = { "time", "clock", "second", "frame",
    "sample", "index", "counter", "trial", "epoch", "coords" };
  const std::string_view trimmed = TrimBlanks(name);
  const std::string_view first = trimmed.substr(0, trimmed.find_first_of(" _(["));
  const auto has = [&](const char* word)
  { return boost::icontains(name, word, std::locale::classic()); };
  return first == "t" || std::any_of(words.begin(), words.end(), has);
}

// A name alone is not enough, for a reaction time is an input. Nor is rising, for rows may be
// sorted.
bool IsIndex(const NumericColumn& column)
{
  constexpr double unixTime = 1e9;
  const std::vector<double> steps = StepsOf(column.Values);
  const auto rises = std::count_if(steps.begin(), steps.end(), [](double x) { return x > 0; });
  const auto falls = std::count_if(steps.begin(), steps.end(), [](double x) { return x < 0; });
  return rises > 3 * falls &&
    (SoundsLikeIndex(column.Name) ||
      (steps.size() >= 9 && (column.Values[0] > unixTime || RisesEvenly(steps))));
}

}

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
  return " The table's columns are " + QuotedList(names, 40) + ".";
}

ColumnKind KindOf(const TableSource& table, std::size_t position)
{
  const std::string& name = table.Names[position];
  if (name.empty() || boost::starts_with(name, "Unnamed: 0") || name == "index" ||
    name == "Index" || table.Components[position] != 1)
  {
    return ColumnKind::Unusable;
  }
  const NumericColumn column = ToNumbers(table, position);
  if (!column.Tally.IsNumeric())
  {
    return ColumnKind::Unusable;
  }
  // Boards write a column of zeros for a flag that was never raised.
  const bool isBlank = std::all_of(
    column.Values.begin(), column.Values.end(), [](double value) { return value == 0; });
  return isBlank || IsIndex(column) ? ColumnKind::Index : ColumnKind::Input;
}

// Channels and wavelengths are numbered evenly, as pandas' columns are by default.
bool LookLikeData(const std::vector<std::string>& names)
{
  std::vector<double> values(names.size());
  std::transform(names.begin(), names.end(), values.begin(),
    [](const std::string& name) { return *Cell(name).Value(DecimalMark::Point); });
  const std::vector<double> steps = StepsOf(values);
  return steps.size() + 1 == names.size() &&
    !(steps.size() > 1 ? RisesEvenly(steps) : names[0] == "0" && names[1] == "1");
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

std::vector<std::size_t> DefaultColumns(const TableSource& table)
{
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < table.Names.size(); ++i)
  {
    if (KindOf(table, i) == ColumnKind::Input)
    {
      positions.push_back(i);
    }
  }
  return positions;
}

std::vector<std::size_t> NamedColumns(
  const TableSource& table, const std::vector<std::string>& names)
{
  std::map<std::string_view, std::size_t> known;
  for (std::size_t i = 0; i < table.Names.size(); ++i)
  {
    known.emplace(TrimBlanks(table.Names[i]), i);
    known[table.Names[i]] = i;
  }
  std::vector<std::size_t> positions;
  for (const std::string& name : names)
  {
    const auto found = known.find(known.count(name) ? name : TrimBlanks(name));
    if (found == known.end() || table.Components[found->second] != 1)
    {
      throw InputError("Columns: there is no column of single numbers named ", QuoteCell(name), ".",
        ListColumns(table.Names));
    }
    positions.push_back(found->second);
  }
  return positions;
}

std::vector<double> NumbersOfColumn(const TableSource& table, std::size_t position)
{
  NumericColumn column = ToNumbers(table, position);
  CheckUnambiguous("Columns", column);
  return std::move(column.Values);
}

}
