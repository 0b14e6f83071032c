#pragma once

#include "core/bifurcations/Borders.h"
#include "core/bifurcations/Branches.h"

#include <map>

namespace hebbian
{

/// What the branches along one line of the grid show.
struct Transect
{
  std::vector<int> Counts;
  std::vector<BorderSeed> Seeds;

  auto Fields() { return std::tie(Counts, Seeds); }
};

/// Follows the fixed points along the lines of a grid of two parameters.
class Surveyor
{
public:
  /// `isComplete` says that the stations meet every branch.
  Surveyor(const std::array<ParameterAxis, 2>& axes, Index resolution, const Family& family,
    const std::vector<Station>& stations, bool isComplete);

  /// Along an axis, at a scaled value of the other parameter.
  Transect Along(int axis, double other) const;

  /// A value of y within each span in which branches may turn, since the rows may all miss it.
  std::vector<double> RowsBetween() const;

  std::array<std::vector<double>, 2> Nodes;

private:
  struct Guide
  {
    explicit Guide(Family line)
      : Line(std::move(line))
    {
    }
    Family Line;
    Branches Found = { Line, [](double) {} };
  };

  const Family& Models;
  bool HasContinua;
  std::array<std::map<double, Guide>, 2> Guides;
  std::vector<Region> Turns;
};

}
