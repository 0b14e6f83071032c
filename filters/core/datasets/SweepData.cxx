#include "core/datasets/SweepData.h"

#include "core/datasets/Drawing.h"

namespace hebbian
{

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

}
