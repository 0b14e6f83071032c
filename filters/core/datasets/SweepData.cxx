#include "core/datasets/SweepData.h"

#include "core/datasets/Drawing.h"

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

}

void WriteBranches(const Request& request, const Sweep& sweep, const Model& model, int port)
{
  const Range share = request.Share(static_cast<Index>(sweep.Curves.size()));
  const Output output = request.Port(port);
  WriteFixedSets(
    { sweep.Curves.begin() + share.Begin, sweep.Curves.begin() + share.End }, model, output);
  std::vector<double> values;
  std::vector<int> ids;
  for (Index id = share.Begin; id < share.End; ++id)
  {
    for (const FixedPoint& point : sweep.Curves[id])
    {
      values.push_back(point.Weights[2]);
      ids.push_back(static_cast<int>(id));
    }
  }
  output.Put({ HEBBIAN_POINT_DATA, "Parameter" }, values);
  output.Put({ HEBBIAN_POINT_DATA, "BranchId" }, ids);
}

void WriteBifurcations(const Sweep& sweep, double tau, const Output& table)
{
  const std::vector<Bifurcation>& all = sweep.Bifurcations;
  const auto count = static_cast<Index>(all.size());
  std::vector<std::string> kinds(all.size());
  std::transform(all.begin(), all.end(), kinds.begin(),
    [](const Bifurcation& found) { return Bifurcation::Names.at(found.Kind); });
  table.AddColumn("Parameter", count, [&](Index k) { return all[k].Value; });
  table.PutTexts({ HEBBIAN_ROW_DATA, "Kind" }, kinds);
  for (int i = 0; i < 2; ++i)
  {
    table.AddColumn(Text("w", i + 1), count, [&](Index k) { return all[k].Point.Weights[i]; });
  }
  table.AddColumn("Frequency", count, [&](Index k) { return all[k].Frequency / tau; });
}

void WriteCycleRanges(const Sweep& sweep, double tau, const Output& table)
{
  std::vector<const CycleAt*> rows;
  std::vector<int> ids;
  for (std::size_t id = 0; id < sweep.Cycles.size(); ++id)
  {
    for (const CycleAt& cycle : sweep.Cycles[id])
    {
      rows.push_back(&cycle);
      ids.push_back(static_cast<int>(id));
    }
  }
  const auto count = static_cast<Index>(rows.size());
  table.AddColumn("Parameter", count, [&](Index k) { return rows[k]->Value; });
  table.Put({ HEBBIAN_ROW_DATA, "BranchId" }, ids);
  table.AddColumn("Period", count, [&](Index k) { return tau * rows[k]->Loop.Period; });
  table.Fill<int>(
    { HEBBIAN_ROW_DATA, "Stability" }, count, [&](Index k) { return rows[k]->Loop.Kind; });
  for (int i = 0; i < 2; ++i)
  {
    table.AddColumn(
      Text("w", i + 1, "_min"), count, [&](Index k) { return rows[k]->Loop.Extent.Lower[i]; });
    table.AddColumn(
      Text("w", i + 1, "_max"), count, [&](Index k) { return rows[k]->Loop.Extent.Upper[i]; });
  }
  table.AddColumn("Multiplier", count, [&](Index k) { return rows[k]->Loop.Multiplier; });
}

void WriteDiagram(const Sweep& sweep, int weight, const Output& table)
{
  Strokes strokes;
  for (const FixedSet& curve : sweep.Curves)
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
