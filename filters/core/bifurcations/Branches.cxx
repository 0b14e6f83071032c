#include "core/bifurcations/Branches.h"

#include "core/math/Polytope.h"

#include <numeric>

namespace hebbian
{
namespace
{

struct Vertex
{
  double Value = 0;
  FixedPoint Point;
  Index Layer = -1;
  bool IsBifurcation = false;
};

struct Branch
{
  std::vector<Vertex> Vertices;
  bool Turns = false; ///< whether it ends as a square root does, which needs finer steps
};

/// Walks along the junctions, and gives each point to a branch.
class Walk
{
public:
  Walk(const Family& family, const Census& first)
    : Models(family)
  {
    this->Arrive(first, std::vector<int>(first.Points.size(), -1));
  }

  void Cross(const Junction& junction, const std::vector<Census>& list)
  {
    const Census& left = list[junction.First];
    const Census& right = list[junction.Last];
    const std::vector<int> before = this->Current;
    std::vector<int> next(right.Points.size(), -1);
    for (std::size_t i = 0; i < before.size(); ++i)
    {
      if (junction.Through[i] >= 0)
      {
        next[junction.Through[i]] = before[i];
      }
    }
    this->Arrive(right, next);

    for (std::size_t k = junction.First + 1; k < junction.Last; ++k)
    {
      for (const FixedPoint& point : list[k].Layer < 0 ? FixedSet() : list[k].Points)
      {
        const int i = this->Models.Nearest(point, left);
        const int j = this->Models.Nearest(point, right);
        const double toLeft = i < 0 ? Infinity : this->Models.Distance(point, left.Points[i]);
        const double toRight = j < 0 ? Infinity : this->Models.Distance(point, right.Points[j]);
        const int branch = std::min(toLeft, toRight) > 0.1
          ? this->Begin()
          : (toLeft <= toRight ? before[i] : this->Current[j]);
        this->All[branch].Vertices.push_back({ list[k].Value, point, list[k].Layer });
      }
    }
    for (const Bifurcation& bifurcation : junction.Bifurcations)
    {
      std::map<int, int> sides;
      for (const int i : bifurcation.Before)
      {
        ++sides[before[i]];
      }
      for (const int j : bifurcation.After)
      {
        ++sides[this->Current[j]];
      }
      for (const auto& [branch, count] : sides)
      {
        this->All[branch].Vertices.push_back({ bifurcation.Value, bifurcation.Point, -1, true });
        this->All[branch].Turns |= count == 1 && bifurcation.Kind <= Bifurcation::Branching;
      }
    }
  }

  std::vector<Branch> All;

private:
  int Begin()
  {
    this->All.emplace_back();
    return static_cast<int>(this->All.size()) - 1;
  }

  void Arrive(const Census& census, std::vector<int> branches)
  {
    for (std::size_t j = 0; j < branches.size(); ++j)
    {
      branches[j] = branches[j] < 0 ? this->Begin() : branches[j];
      this->All[branches[j]].Vertices.push_back({ census.Value, census.Points[j], census.Layer });
    }
    this->Current = std::move(branches);
  }

  const Family& Models;
  std::vector<int> Current;
};

// Keeps the layers, the bifurcations, and on a branch that turns what else its bends need.
std::vector<Vertex> Thinned(Branch branch, const Reals<2>& range, double width)
{
  std::vector<Vertex>& all = branch.Vertices;
  all.erase(
    std::remove_if(all.begin(), all.end(),
      [&](const Vertex& vertex) { return vertex.Value < range[0] || vertex.Value > range[1]; }),
    all.end());
  std::stable_sort(
    all.begin(), all.end(), [](const Vertex& a, const Vertex& b) { return a.Value < b.Value; });
  const auto placeOf = [&](const Vertex& vertex)
  {
    const Vector& w = vertex.Point.Weights;
    return Vector(w[0] / width, w[1] / width, vertex.Value / (range[1] - range[0]));
  };
  std::vector<Vertex> kept;
  for (std::size_t k = 0; k < all.size(); ++k)
  {
    const bool isBend = branch.Turns && !kept.empty() && k + 1 < all.size() &&
      DistanceToPolyline(placeOf(all[k]), { placeOf(kept.back()), placeOf(all[k + 1]) }) > 1e-4;
    // Between two bifurcations, one point has to tell the stability.
    const bool isWitness =
      !kept.empty() && kept.back().IsBifurcation && k + 1 < all.size() && all[k + 1].IsBifurcation;
    // A layer that falls on a bifurcation stands for it.
    const bool isRepeated =
      all[k].IsBifurcation && !kept.empty() && kept.back().Value == all[k].Value;
    if (!isRepeated && (all[k].Layer >= 0 || all[k].IsBifurcation || isBend || isWitness))
    {
      kept.push_back(all[k]);
    }
  }
  return kept;
}

}

Branches::Branches(const Family& family, const std::vector<Census>& list, const Reals<2>& range)
{
  const auto isInRange = [&](double value) { return value >= range[0] && value <= range[1]; };
  std::vector<FixedSet> continua;
  const auto addContinua = [&](const Census& census)
  {
    for (const FixedSet& continuum :
      isInRange(census.Value) ? census.Continua : std::vector<FixedSet>())
    {
      for (FixedPoint& point : continua.emplace_back(continuum))
      {
        point.Weights[2] = census.Value;
      }
    }
  };
  for (const Census& census : list)
  {
    if (census.Layer >= 0)
    {
      addContinua(census);
    }
  }
  Walk walk(family, list.front());
  for (const Junction& junction : JunctionsOf(family, list))
  {
    walk.Cross(junction, list);
    std::copy_if(junction.Bifurcations.begin(), junction.Bifurcations.end(),
      std::back_inserter(this->Bifurcations),
      [&](const Bifurcation& found) { return isInRange(found.Value); });
    if (junction.Continua &&
      junction.Continua->KindsOfContinua !=
        (list[junction.First].KindsOfContinua & list[junction.Last].KindsOfContinua))
    {
      addContinua(*junction.Continua);
    }
  }
  std::stable_sort(this->Bifurcations.begin(), this->Bifurcations.end(),
    [](const Bifurcation& a, const Bifurcation& b) { return a.Value < b.Value; });

  // Branches are numbered as the layers come to their stable points.
  std::map<std::pair<Index, int>, std::size_t> numbered;
  for (const Branch& branch : walk.All)
  {
    FixedSet curve;
    for (const Vertex& vertex :
      Thinned(branch, range, Largest(family.Window.Upper - family.Window.Lower)))
    {
      curve.emplace_back(vertex.Point).Weights[2] = vertex.Value;
      if (vertex.Layer >= 0 && vertex.Point.IsNumbered)
      {
        numbered[{ vertex.Layer, vertex.Point.Outcome }] = this->Curves.size();
      }
    }
    this->Curves.insert(this->Curves.end(), curve.empty() ? 0 : 1, curve);
  }
  std::vector<int> numbers(this->Curves.size(), NoOutcome);
  for (const auto& [place, curve] : numbered)
  {
    numbers[curve] = numbers[curve] == NoOutcome ? this->NextNumber++ : numbers[curve];
    this->Numbers[place.first][place.second] = numbers[curve];
  }
  for (std::size_t curve = 0; curve < numbers.size(); ++curve)
  {
    for (FixedPoint& point : this->Curves[curve])
    {
      const bool isUnnamed = point.Kind == Stability::Stable && point.Outcome == NoOutcome;
      numbers[curve] =
        isUnnamed && numbers[curve] == NoOutcome ? this->NextNumber++ : numbers[curve];
      point.Outcome = point.IsNumbered || isUnnamed ? numbers[curve] : point.Outcome;
    }
  }
  this->Curves.insert(this->Curves.end(), continua.begin(), continua.end());
}

}
