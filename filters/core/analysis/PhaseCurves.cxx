#include "core/analysis/PhaseCurves.h"

#include "core/analysis/BasinMap.h"
#include "core/analysis/Border.h"
#include "core/math/Scattered.h"

namespace hebbian
{
namespace
{

// Moves each wall outward by about this share of the width. No two move alike, so that no point
// of a grid across the box lies on an axis or a diagonal.
Box Nudged(const Box& box, double share)
{
  const Vector step = share * (box.Upper - box.Lower);
  return { box.Lower - step.cwiseProduct(Vector(1, 1.4142, 2.2361)),
    box.Upper + step.cwiseProduct(Vector(1.7321, 2.6458, 3.3166)) };
}

std::vector<double> MapBasins(const Executor& executor, BasinMap& map, const Grid& grid, bool keeps)
{
  const Index side = grid.Resolution;
  const Index allRows = side * grid.Layers();
  const Range rows =
    executor.HasPeers() ? executor.Share(allRows) : Range{ 0, keeps ? allRows : 0 };
  std::vector<double> outcomes(allRows * side);
  map.Prepare(&executor, grid, { 0, side }, rows);
  const Scattered order(rows.Size());
  executor.ForEach(rows.Size(),
    [&](Range block)
    {
      BorderTrail trail;
      std::vector<int> values(side);
      for (Index turn = block.Begin; turn < block.End; ++turn)
      {
        const Index row = rows.Begin + (map.IsCostly() ? order[turn] : turn);
        map.FillRow(grid, 0, side - 1, row % side, row / side, values.data(), trail);
        std::copy(values.begin(), values.end(), outcomes.begin() + row * side);
      }
    });
  executor.SumOverProcesses(outcomes.data(), allRows * side);
  return outcomes;
}

}

std::vector<Mesh> TraceSeparatrices(
  const Executor& executor, const Model& model, const Grid& grid, bool keeps)
{
  BasinMap map(model);
  Budget budget(model.GetLimits(), map.StartsFor(grid) / executor.NumberOfPieces());
  map.Charge(budget, grid.Inputs == 3 ? "VolumeResolution" : "Resolution");
  const Grid inner = { Nudged(grid.Window, -1e-6), grid.Inputs, grid.Resolution };
  const std::vector<double> outcomes = MapBasins(executor, map, inner, keeps);
  executor.Warn(map.Warnings());
  std::vector<Mesh> borders;
  for (const int outcome : map.Outcomes())
  {
    if (outcome == NoOutcome || !keeps)
    {
      continue;
    }
    BorderedRegion basin;
    basin.HoldsGridPoint = [&](Index id) { return outcomes[id] == outcome; };
    basin.Holds = [&](const std::vector<Vector>& starts)
    {
      std::vector<bool> holds;
      for (const BorderSurvey::Sample& sample : map.SamplesOf(starts))
      {
        holds.push_back(sample.Outcome == outcome);
      }
      return holds;
    };
    // A border belongs to the basin with the higher number, so it is drawn once.
    basin.Faces = [&](Index id) { return outcomes[id] < outcome; };
    basin.Halvings = model.GetSolver().Traits().BorderHalvings;
    basin.Crossing = [](const Bracket&, const Bracket& left) -> std::optional<Vector>
    { return (left.Inside + left.Outside) / 2; };
    borders.push_back(TraceBorder(executor, inner, basin));
  }
  return borders;
}

Mesh TraceNullcline(const Executor& executor, const Model& model, Grid grid, int weight)
{
  const RuleEquation& rule = model.GetEquation();
  const Box shown = { rule.Bounds.Clamp(grid.Window.Lower), rule.Bounds.Clamp(grid.Window.Upper) };
  if (!(shown.Lower.array() < shown.Upper.array()).head(grid.Inputs).all())
  {
    return {};
  }
  // Looking just past the edge finds a nullcline that runs along it.
  grid.Window = Nudged(shown, 1e-11);
  const auto drift = [&](const Vector& w) { return rule.Drift(w)[weight]; };
  std::vector<char> rises(static_cast<std::size_t>(grid.Size()));
  executor.ForEachOne(static_cast<Index>(rises.size()),
    [&](Index id) { rises[id] = static_cast<char>(drift(grid.Point(id)) > 0); });

  BorderedRegion rising;
  rising.HoldsGridPoint = [&](Index id) { return rises[id] != 0; };
  rising.Holds = [&](const std::vector<Vector>& points)
  {
    std::vector<bool> holds(points.size());
    std::transform(
      points.begin(), points.end(), holds.begin(), [&](const Vector& w) { return drift(w) > 0; });
    return holds;
  };
  rising.Halvings = 48;
  rising.Crossing = [&](const Bracket& edge, const Bracket& left)
  {
    const auto sizeAt = [&](const Bracket& ends)
    { return std::fmax(drift(ends.Inside), -drift(ends.Outside)); };
    // The sign also changes at a pole or a jump, but there the drift does not get small.
    return sizeAt(left) < 1e-3 * sizeAt(edge) ? std::optional(shown.Clamp(left.Outside))
                                              : std::nullopt;
  };
  return TraceBorder(executor, grid, rising);
}

}
