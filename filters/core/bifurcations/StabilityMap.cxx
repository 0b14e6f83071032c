#include "core/bifurcations/StabilityMap.h"

#include "core/base/Sharing.h"
#include "core/bifurcations/Surveyor.h"
#include "core/math/Polytope.h"

namespace hebbian
{
namespace
{

constexpr std::size_t StationsAcross = 4;

/// The models on a grid of two parameters.
struct Plane
{
  const Model& Base;
  std::array<ParameterAxis, 2> Axes;
  Index Resolution;

  std::string Where(const Reals<2>& place) const
  {
    return Text(
      "Near ", this->Axes[0].Name(), " = ", place[0], ", ", this->Axes[1].Name(), " = ", place[1]);
  }

  Model ModelAt(const Reals<2>& place) const
  {
    const ParameterAxis& x = this->Axes[0];
    const ParameterAxis& y = this->Axes[1];
    return Varied(this->Base, y.With(x.With(this->Base.GetParameters(), place[0]), place[1]),
      [&]
      {
        return Text("XRange and YRange include ", x.Name(), " = ", place[0], " and ", y.Name(),
          " = ", place[1]);
      });
  }
};

Plane CheckedPlane(const Model& model, const StabilitySettings& given)
{
  Checked(given);
  Plane plane = { model,
    { { { model, { "XParameter", "XName", "XRange" }, given.XParameter, given.XName, given.XRange },
      { model, { "YParameter", "YName", "YRange" }, given.YParameter, given.YName,
        given.YRange } } },
    given.Resolution };
  const auto& [x, y] = plane.Axes;
  if (given.XParameter == given.YParameter && x.Name() == y.Name())
  {
    throw InputError(
      "XParameter and YParameter are both ", x.Name(), ". Choose two different ones.");
  }
  for (const ParameterAxis& axis : plane.Axes)
  {
    if (const std::optional<std::string> reason = axis.Uselessness(model))
    {
      throw InputError(*reason);
    }
    for (const double end : axis.Range)
    {
      Varied(model, axis.With(model.GetParameters(), end),
        [&] { return Text(axis.Source.Range, " includes ", axis.Name(), " = ", end); });
    }
  }
  return plane;
}

// A continuum of two or more dimensions is no curve to follow, so its border is drawn straight from
// each row to the next.
void JoinContinua(const std::vector<Transect>& rows, Index p, Borders& borders)
{
  const std::vector<Borders::Line> followed = borders.Lines;
  const auto isFollowed = [&](const Vector& place)
  {
    return std::any_of(followed.begin(), followed.end(),
      [&](const Borders::Line& line) { return DistanceToPolyline(place, line.Points) < 5e-4; });
  };
  std::vector<Vector> before;
  for (const Transect& row : rows)
  {
    std::vector<Vector> places;
    for (const BorderSeed& seed : row.Seeds)
    {
      const Vector place(seed.Place[p], seed.Place[p + 1], 0);
      const auto isSame = [&](const Vector& other) { return (other - place).norm() < 5e-4; };
      if (seed.Kind != Bifurcation::Degenerate || std::any_of(places.begin(), places.end(), isSame))
      {
        continue;
      }
      places.push_back(place);
      const auto nearest = std::min_element(before.begin(), before.end(),
        [&](const Vector& a, const Vector& b) { return (a - place).norm() < (b - place).norm(); });
      if (nearest != before.end() && !(isFollowed(*nearest) && isFollowed(place)))
      {
        borders.Lines.push_back({ Bifurcation::Degenerate, { *nearest, place } });
      }
    }
    before = places;
  }
}

// The nodes of one line of the grid after which the count changes, though no border comes between.
std::vector<Index> Puzzles(const Borders& borders, int axis, double other,
  const std::vector<double>& nodes, const Eigen::VectorXi& counts)
{
  // A border is drawn with straight pieces.
  constexpr double slack = 1e-3;
  std::vector<Reals<2>> crossings;
  for (const Borders::Line& line : borders.Lines)
  {
    for (std::size_t k = 1; k < line.Points.size(); ++k)
    {
      const Vector lower = line.Points[k - 1].cwiseMin(line.Points[k]).array() - slack;
      const Vector upper = line.Points[k - 1].cwiseMax(line.Points[k]).array() + slack;
      if (other >= lower[1 - axis] && other <= upper[1 - axis])
      {
        crossings.push_back({ lower[axis], upper[axis] });
      }
    }
  }
  std::vector<Index> puzzles;
  for (Index k = 0; k + 1 < counts.size(); ++k)
  {
    const auto isBetween = [&](const Reals<2>& span)
    { return span[1] >= nodes[k] && span[0] <= nodes[k + 1]; };
    if (counts[k] != counts[k + 1] && std::none_of(crossings.begin(), crossings.end(), isBetween))
    {
      puzzles.push_back(k);
    }
  }
  return puzzles;
}

// Where a range ends at a continuum, as a correlation does at 1, no branch can be followed across.
// Returns whether that explains a change of the count beside this node. The edge is then a border,
// and takes the counts beside it, since its own would paint a strip a whole cell wide.
bool AddEdge(const Plane& plane, const Family& family, int axis, int end, const Reals<2>& values,
  Borders& borders, Eigen::MatrixXi& counts)
{
  Station edge = { values };
  edge.Values[axis] = plane.Axes[axis].Range[end];
  edge.Search(plane.ModelAt(edge.Values), false);
  if (!edge.Continua.empty())
  {
    const Index p = family.States;
    std::vector<Vector> line = { { family.Lower[p], family.Lower[p + 1], 0 },
      { family.Upper[p], family.Upper[p + 1], 0 } };
    line[1 - end][axis] = line[end][axis];
    borders.Lines.push_back({ Bifurcation::Degenerate, line });
    const Index outer = end * (plane.Resolution - 1);
    const Index inner = outer + 1 - 2 * Index{ end };
    axis == 0 ? void(counts.row(outer) = counts.row(inner))
              : void(counts.col(outer) = counts.col(inner));
  }
  return !edge.Continua.empty();
}

}

StabilityMap::StabilityMap(
  const Executor& executor, const Model& model, const StabilitySettings& settings)
{
  const Plane plane = CheckedPlane(model, settings);
  const auto& x = plane.Axes[0];
  const auto& y = plane.Axes[1];
  const Index side = plane.Resolution;
  const double nodes = static_cast<double>(side) * static_cast<double>(side);
  model.GetLimits().CheckMemory(100 * nodes, "Resolution");
  model.GetLimits().CheckWork(
    nodes * (5e3 + model.GetSolver().Traits().WorkOfFixedSets / 50) / executor.NumberOfPieces(),
    "Resolution");

  const std::vector<Station> stations =
    ParallelMap(executor.Stage(0, 0.3), StationsAcross * StationsAcross,
      [&](Index k)
      {
        Station station = { { x.Between(k % StationsAcross, StationsAcross),
          y.Between(k / StationsAcross, StationsAcross, 0.07) } };
        station.Search(plane.ModelAt(station.Values), false);
        return station;
      });
  const Family family(plane.ModelAt(stations[0].Values), { &x, &y }, stations);
  const Surveyor surveyor(
    plane.Axes, side, family, stations, HasKnownBranches(plane.ModelAt(stations[0].Values)));
  const std::vector<Transect> rows = ParallelMap(executor.Stage(0.3, 0.9), side,
    [&](Index j) { return surveyor.Along(0, surveyor.Nodes[1][j]); });

  double work = 0;
  hebbian::Borders borders(family,
    [&](double evaluations)
    {
      model.GetLimits().CheckWork(work += evaluations * (10 + family.Cost()), "XRange or YRange");
      executor.Progress(0.9);
    });
  const auto follow = [&](const Transect& transect)
  {
    std::for_each(transect.Seeds.begin(), transect.Seeds.end(),
      [&](const BorderSeed& seed) { borders.Offer(seed); });
  };
  this->StablePoints.resize(side, side);
  for (Index j = 0; j < side; ++j)
  {
    this->StablePoints.col(j) = Eigen::VectorXi::Map(rows[j].Counts.data(), side);
    follow(rows[j]);
  }
  JoinContinua(rows, family.States, borders);
  // A border may lie between two rows, or leave the count as it is.
  for (const double other : surveyor.RowsBetween())
  {
    executor.Progress(0.9);
    follow(surveyor.Along(0, other));
  }
  const Vector units(family.Units[family.States], family.Units[family.States + 1], 1);
  for (std::size_t k = 0; k < StationsAcross; ++k)
  {
    follow(surveyor.Along(1, stations[k].Values[0] / units[0]));
    follow(surveyor.Along(0, stations[k * StationsAcross].Values[1] / units[1]));
  }

  for (const Station& station : stations)
  {
    if (this->Warnings.empty() && !station.Doubts.empty())
    {
      this->Warnings = { Text(plane.Where(station.Values), ": ", station.Doubts.front()) };
    }
  }
  for (Index turn = 0; turn < 2 * side; ++turn)
  {
    const int axis = turn < side ? 0 : 1;
    const Index k = turn % side;
    const double other = surveyor.Nodes[1 - axis][k];
    const Eigen::VectorXi counts = axis == 0 ? Eigen::VectorXi(this->StablePoints.col(k))
                                             : Eigen::VectorXi(this->StablePoints.row(k));
    const auto puzzles = [&]
    { return Puzzles(borders, axis, other, surveyor.Nodes[axis], counts); };
    if (axis == 1 && !puzzles().empty())
    {
      executor.Progress(0.95);
      follow(surveyor.Along(axis, other));
    }
    for (const Index node : this->Warnings.empty() ? puzzles() : std::vector<Index>())
    {
      Reals<2> values = {};
      values[axis] = plane.Axes[axis].ValueOf(node, side);
      values[1 - axis] = plane.Axes[1 - axis].ValueOf(k, side);
      if (!(node == 0 && AddEdge(plane, family, axis, 0, values, borders, this->StablePoints)) &&
        !(node + 2 == side && AddEdge(plane, family, axis, 1, values, borders, this->StablePoints)))
      {
        this->Warnings = { Text(plane.Where(values),
          ", the number of stable points changes with no bifurcation that could be located, so the "
          "map may be wrong there. Fixed points may run off to infinity, or lie too close together "
          "to tell apart.") };
      }
    }
  }
  for (const ParameterAxis& axis : plane.Axes)
  {
    if (const std::optional<std::string> loss = axis.LossOfPatterns(model))
    {
      this->Warnings.push_back(*loss);
    }
  }

  for (auto [kind, line] : borders.Lines)
  {
    std::for_each(line.begin(), line.end(), [&](Vector& point) { point.array() *= units.array(); });
    this->Borders.push_back(Polyline(line));
    this->Kinds.push_back(kind);
  }
  for (const auto& [kind, point] : borders.Points)
  {
    this->Points.push_back({ kind, point.cwiseProduct(units) });
  }
  this->Parameters = { x.Name(), y.Name() };
  this->Caption = model.Caption({ x.Property(), y.Property() });
}

}
