#include "core/patterns/TableColumns.h"

#include "core/base/Checks.h"
#include "core/patterns/NumberedHeader.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace hebbian
{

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

bool RisesEvenly(const std::vector<double>& values)
{
  std::vector<double> steps;
  for (std::size_t k = 1; k < values.size(); ++k)
  {
    if (const double step = values[k] - values[k - 1]; std::isfinite(step))
    {
      steps.push_back(step);
    }
  }
  const auto middle = steps.begin() + steps.size() / 2;
  std::nth_element(steps.begin(), middle, steps.end());
  const auto isUsual = [&](double step) { return std::abs(step - *middle) < 0.1 * *middle; };
  const std::size_t usual = std::count_if(steps.begin(), steps.end(), isUsual);
  return !steps.empty() && 5 * usual >= 4 * steps.size();
}

bool HasDataForNames(const TableSource& table)
{
  std::vector<double> names;
  for (const std::string& name : table.Names)
  {
    if (!std::isfinite(names.emplace_back(*Cell(name).Value(DecimalMark::Point))))
    {
      return false;
    }
  }
  // Channels and wavelengths are numbered evenly, as pandas' columns are by default.
  if (names.size() > 2 ? RisesEvenly(names) : names == std::vector<double>{ 0, 1 })
  {
    return false;
  }
  Eigen::ArrayXXd rows =
    Eigen::ArrayXXd::Constant(RowsThatTellAHeader, static_cast<Index>(names.size()), std::nan(""));
  Index below = 0;
  for (Index i = 0; i < rows.cols(); ++i)
  {
    const std::vector<double> values = ToNumbers(table, i).Values;
    below = std::min<Index>(rows.rows() - 1, static_cast<Index>(values.size()));
    rows(0, i) = names[i];
    std::copy_n(values.begin(), below, rows.col(i).begin() + 1);
  }
  return !IsNumberedHeader(rows.topRows(below + 1));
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

std::vector<std::size_t> NamedColumns(
  const TableSource& table, const std::vector<std::string>& names, const char* property)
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
      throw InputError(property, ": there is no column of single numbers named ", QuoteCell(name),
        ".", ListColumns(table.Names));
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
