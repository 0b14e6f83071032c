#include "core/datasets/Diagram.h"

namespace hebbian
{
namespace
{

/// The rows of a chart in which each line is one of a few series.
class Strokes
{
public:
  void Draw(const std::string& series, const Reals<2>& from, const Reals<2>& to)
  {
    if (this->Rows.empty() || this->Rows.back() != Row(series, from))
    {
      this->Mark("", from);
      this->Mark(series, from);
    }
    this->Mark(series, to);
  }

  void Mark(const std::string& series, const Reals<2>& place)
  {
    this->Rows.emplace_back(series, place);
  }

  void Write(const std::vector<std::string>& names, const Output& table) const
  {
    const auto count = static_cast<Index>(this->Rows.size());
    table.AddColumn("Parameter", count, [&](Index k) { return this->Rows[k].second[0]; });
    for (const std::string& name : names)
    {
      if (std::any_of(this->Rows.begin(), this->Rows.end(),
            [&](const Row& row) { return row.first == name; }))
      {
        table.Fill<double>({ HEBBIAN_ROW_DATA, name }, count,
          [&](Index k)
          { return this->Rows[k].first == name ? this->Rows[k].second[1] : std::nan(""); });
      }
    }
  }

private:
  using Row = std::pair<std::string, Reals<2>>;
  std::vector<Row> Rows;
};

// A bifurcation is neutral, and takes the look of the point beside it.
std::string LookOf(Stability a, Stability b)
{
  const auto is = [&](Stability kind) { return a == kind || b == kind; };
  if (is(Stability::Saddle) || is(Stability::Unstable))
  {
    return "Unstable";
  }
  return is(Stability::Stable) ? "Stable" : "Neutral";
}

bool IsContinuum(const FixedSet& curve)
{
  return curve.size() > 1 && curve.front().Weights[2] == curve.back().Weights[2];
}

// For each value of the parameter, where its lines of fixed points have this sum of weights.
std::map<double, FixedSet> CrossingsOfContinua(const std::vector<FixedSet>& curves, double sum)
{
  std::map<double, FixedSet> crossings;
  for (const FixedSet& curve : curves)
  {
    for (std::size_t k = 1; k < curve.size() && IsContinuum(curve); ++k)
    {
      const Vector& from = curve[k - 1].Weights;
      const Vector along = curve[k].Weights - from;
      const double share = (sum - from[0] - from[1]) / (along[0] + along[1]);
      if (share > -1e-9 && share < 1 + 1e-9)
      {
        crossings[from[2]].emplace_back(curve[k]).Weights = from + share * along;
      }
    }
  }
  return crossings;
}

// Each point goes on from the nearest curve that reached the value before, if that is near at all.
std::vector<FixedSet> JoinedAcrossValues(const std::map<double, FixedSet>& points, double reach)
{
  std::vector<FixedSet> curves;
  double before = -Infinity;
  for (const auto& [value, some] : points)
  {
    for (const FixedPoint& point : some)
    {
      const auto distance = [&](const FixedSet& curve)
      {
        const Vector step = point.Weights - curve.back().Weights;
        return curve.back().Weights[2] == before ? step.head<2>().norm() : Infinity;
      };
      const auto nearest = std::min_element(curves.begin(), curves.end(),
        [&](const FixedSet& a, const FixedSet& b) { return distance(a) < distance(b); });
      const bool goesOn = nearest != curves.end() && distance(*nearest) < reach;
      (goesOn ? *nearest : curves.emplace_back()).push_back(point);
    }
    before = value;
  }
  return curves;
}

// Lines of fixed points at every value would fill the chart, so one sum of weights stands for them.
std::vector<FixedSet> CurvesToDraw(const Sweep& sweep, const Box& window, const Output& table)
{
  const double sum = (window.Lower + window.Upper).head<2>().sum() / 2;
  const std::map<double, FixedSet> crossings = CrossingsOfContinua(sweep.Curves, sum);
  if (crossings.size() <= 3)
  {
    return sweep.Curves;
  }
  table.Put<double>({ HEBBIAN_FIELD_DATA, "HebbianWeightSum" }, { sum });
  std::vector<FixedSet> curves =
    JoinedAcrossValues(crossings, 0.2 * Largest(window.Upper - window.Lower));
  std::remove_copy_if(
    sweep.Curves.begin(), sweep.Curves.end(), std::back_inserter(curves), IsContinuum);
  return curves;
}

}

void WriteDiagram(const Sweep& sweep, const Box& window, int weight, const Output& table)
{
  Strokes strokes;
  for (const FixedSet& curve : CurvesToDraw(sweep, window, table))
  {
    const auto place = [&](std::size_t k) {
      return Reals<2>{ curve[k].Weights[2], curve[k].Weights[weight] };
    };
    for (std::size_t k = 1; k < curve.size(); ++k)
    {
      strokes.Draw(LookOf(curve[k - 1].Kind, curve[k].Kind), place(k - 1), place(k));
    }
  }
  for (const CycleBranch& branch : sweep.Cycles)
  {
    for (const auto end : { &Box::Lower, &Box::Upper })
    {
      const auto place = [&](std::size_t k) {
        return Reals<2>{ branch[k].Value, (branch[k].Loop.Extent.*end)[weight] };
      };
      for (std::size_t k = 1; k < branch.size(); ++k)
      {
        strokes.Draw(
          LookOf(branch[k - 1].Loop.Kind, branch[k].Loop.Kind) + "Cycle", place(k - 1), place(k));
      }
    }
  }
  std::vector<std::string> names = { "Stable", "Unstable", "Neutral", "StableCycle",
    "UnstableCycle" };
  names.insert(names.end(), Bifurcation::Names.begin(), Bifurcation::Names.end());
  for (const Bifurcation& found : sweep.Bifurcations)
  {
    strokes.Mark(Bifurcation::Names.at(found.Kind), { found.Value, found.Point.Weights[weight] });
  }
  strokes.Write(names, table);
}

}
