#include "core/bifurcations/Surveyor.h"

#include "core/base/Abort.h"

namespace hebbian
{
namespace
{

// A node this near a bifurcation is on it.
constexpr double OnNode = 3e-9;

BorderSeed SeedAt(const Family& line, const Bifurcation& row, const Stretch& stable, int end)
{
  const Column place = line.Widened(row.Place);
  BorderSeed seed = { row.Kind, { place.data(), place.data() + place.size() }, stable.Piece };
  const auto guardsAt = [&](int side)
  { return GuardsOf(line, stable.Piece, (side ? stable.Points.back() : stable.Points[0]).Place); };
  const Column here = guardsAt(end);
  const Column away = guardsAt(1 - end).cwiseMax(
    GuardsOf(line, stable.Piece, stable.Points[stable.Points.size() / 2].Place));
  for (Index k = 0; k < here.size() && row.Kind >= Bifurcation::Border; ++k)
  {
    seed.Guard = here[k] < 1e-7 && away[k] > 1e-7 ? k : seed.Guard;
  }
  // A point that grazes a wall meets other branches in the regime of that wall.
  for (const Regime& regime : RegimesAround(line, row.Place))
  {
    const Equilibria points(line, regime);
    if (row.Kind == Bifurcation::Border && seed.Guard < 0 &&
      points.Directions(points.Unknowns(row.Place)).cols() > 1)
    {
      seed.Piece = regime;
    }
  }
  return seed;
}

Transect TransectOf(const Family& line, const Branches& branches, const std::vector<double>& nodes)
{
  Transect transect = { std::vector<int>(nodes.size()), {} };
  std::map<int, int> stableSides;
  for (const Stretch& stretch : branches.Stretches)
  {
    const Reals<2> span = branches.SpanOf(stretch);
    // Off centre, since the middle of a symmetric range is often special.
    const double middle =
      0.5363 * std::max(span[0], nodes.front()) + 0.4637 * std::min(span[1], nodes.back());
    if (middle <= span[0] || middle >= span[1] ||
      line.Classify(branches.PlaceAt(stretch, middle)).Kind != Stability::Stable)
    {
      continue;
    }
    Reals<2> reach = { span[0] - OnNode, span[1] + OnNode };
    for (const int end : { 0, 1 })
    {
      if (const int id = stretch.Ends[end]; id >= 0)
      {
        const Bifurcation& row = branches.Bifurcations[id];
        // A point that passes a border is stable on it too, and is counted once.
        const bool counts = (stableSides[id] |= 1 << end) == 3 && row.Kind == Bifurcation::Border;
        reach[end] += counts ? 0 : (end == 0 ? 2 : -2) * OnNode;
        if (line.DistanceOutside(line.States, span[end]) == 0)
        {
          transect.Seeds.push_back(SeedAt(line, row, stretch, end));
        }
      }
      else if (line.IsRemote((end == 0 ? stretch.Points.front() : stretch.Points.back()).Place))
      {
        reach[end] = span[end];
      }
    }
    for (std::size_t k = 0; k < nodes.size(); ++k)
    {
      transect.Counts[k] += nodes[k] >= reach[0] && nodes[k] <= reach[1] ? 1 : 0;
    }
  }
  return transect;
}

}

Surveyor::Surveyor(const std::array<ParameterAxis, 2>& axes, Index resolution, const Family& family,
  const std::vector<Station>& stations, bool isComplete)
  : Models(family)
  , HasContinua(std::any_of(stations.begin(), stations.end(),
      [](const Station& station) { return !station.Continua.empty(); }))
{
  const Index p = family.States;
  for (const int axis : { 0, 1 })
  {
    for (Index k = 0; k < resolution; ++k)
    {
      this->Nodes[axis].push_back(axes[axis].ValueOf(k, resolution) / family.Units[p + axis]);
    }
  }
  // The branches through the stations, along y, seed every row; those along x, any column.
  for (const int axis : { 0, 1 })
  {
    for (const Station& station : stations)
    {
      const double other = station.Values[1 - axis] / family.Units[p + 1 - axis];
      Guide& guide = this->Guides[axis].try_emplace(other, family.Along(axis, other)).first->second;
      guide.Found.FollowsForks = !this->HasContinua;
      for (const FixedPoint& point : station.Points)
      {
        guide.Found.Offer(
          guide.Line.PlaceOf(point.Where(), station.Values[axis] / family.Units[p + axis]),
          ClusterSize);
      }
    }
  }
  if (!isComplete && !this->HasContinua)
  {
    this->Turns = SearchForTurns(family, ClusterSize, [](const Region&) { return false; });
  }
}

Transect Surveyor::Along(int axis, double other) const
{
  const Index p = this->Models.States;
  const Family line = this->Models.Along(axis, other);
  Branches branches(line, [](double) { HeedAbort(); });
  branches.FollowsForks = !this->HasContinua;
  for (const auto& [value, guide] : this->Guides[1 - axis])
  {
    for (const Stretch& stretch : guide.Found.Stretches)
    {
      if (const auto [from, to] = guide.Found.SpanOf(stretch); other >= from && other <= to)
      {
        Column place = guide.Found.PlaceAt(stretch, other);
        place[p] = value;
        branches.Offer(place, ClusterSize);
      }
    }
  }
  std::vector<Region> boxes;
  for (Region box : this->Turns)
  {
    if (other >= box.Lower[p + 1 - axis] && other <= box.Upper[p + 1 - axis])
    {
      for (Column* corner : { &box.Lower, &box.Upper })
      {
        (*corner)[p] = (*corner)[p + axis];
        corner->conservativeResize(p + 1);
      }
      boxes.push_back(box);
    }
  }
  branches.Offer(boxes, 24);
  return TransectOf(line, branches, this->Nodes[axis]);
}

std::vector<double> Surveyor::RowsBetween() const
{
  const Index y = this->Models.States + 1;
  std::map<double, double> spans;
  for (const Region& box : this->Turns)
  {
    double& end = spans.try_emplace(box.Lower[y], box.Upper[y]).first->second;
    end = std::max(end, box.Upper[y]);
  }
  std::vector<double> values;
  for (auto span = spans.begin(); span != spans.end();)
  {
    auto [from, to] = *span;
    for (; span != spans.end() && span->first <= to; ++span)
    {
      to = std::max(to, span->second);
    }
    values.push_back(0.5363 * from + 0.4637 * to);
  }
  return values;
}

}
