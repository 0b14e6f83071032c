#pragma once

#include "core/math/PatternList.h"

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace hebbian
{

/// A column holds numbers or texts.
struct ColumnCells
{
  std::vector<double> Numbers;
  std::vector<std::string> Texts;
};

/// A table whose cells are fetched only for the columns that are looked at.
struct TableSource
{
  std::vector<std::string> Names;
  std::vector<int> Components;
  std::function<ColumnCells(std::size_t column)> CellsOf;
  /// The first of a column's numbers and their count, if they can be read where they lie.
  std::function<std::pair<const double*, Index>(std::size_t column)> InPlace = {};
};

/// The columns of a table that serve as a neuron's inputs.
struct InputColumns
{
  std::vector<std::string> Names;    ///< two or three
  PatternList Patterns;              ///< all finite
  std::vector<std::string> Warnings; ///< for the user: skipped rows, signs of a misread file
  std::string Guess;                 ///< which were taken by default, if others would have served
};

/// The positions of the numeric columns that are not an index: a counter, a frame number or a
/// clock. It fetches each column once, on every process alike, and takes time linear in the table.
std::vector<std::size_t> DefaultColumns(const TableSource& table);

/// The positions of the columns that the property Columns names. Throws InputError.
std::vector<std::size_t> NamedColumns(
  const TableSource& table, const std::vector<std::string>& names);

/// One of those columns, with NaN for a cell that is missing or text. Throws InputError.
std::vector<double> NumbersOfColumn(const TableSource& table, std::size_t position);

inline bool NamesColumn(const std::string& name)
{
  return !name.empty() && name != "None";
}

/// Reads the columns that the properties Column1, Column2 and Column3 name. An empty first or
/// second name takes the next of the DefaultColumns; an empty or "None" third means two inputs.
/// `frequencies` is the property WeightColumn. Throws InputError.
InputColumns ReadInputColumns(const TableSource& table, const std::array<std::string, 3>& names,
  const std::string& frequencies);

}
