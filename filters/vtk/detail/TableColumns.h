#pragma once

#include <array>
#include <string>
#include <vector>

class vtkTable;

namespace hebbian
{

/// The columns of a table that serve as a neuron's inputs.
struct InputColumns
{
  std::vector<std::string> Names;    ///< two or three
  std::vector<double> Values;        ///< row by row, all finite, Names.size() to a row
  std::vector<std::string> Warnings; ///< for the user: skipped rows, signs of a misread file
};

inline bool NamesThirdInput(const std::string& column3)
{
  return !column3.empty() && column3 != "None";
}

/// Reads the columns that the properties Column1, Column2 and Column3 name. An empty first or
/// second name takes the next named numeric column; an empty or "None" third means two inputs.
/// Throws InputError.
InputColumns ReadInputColumns(vtkTable* table, const std::array<std::string, 3>& names);

}
