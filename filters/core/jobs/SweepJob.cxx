#include "core/analysis/Sweep.h"
#include "core/datasets/BasinImage.h"
#include "core/datasets/Drawing.h"
#include "core/datasets/FieldData.h"
#include "core/jobs/Job.h"

#include <deque>

namespace hebbian
{
namespace
{

constexpr const char* SweepRemedy = "Resolution or NumberOfValues";

ImagePiece StackOf(const Request& request, const Grid& plane, const SweepSettings& settings)
{
  Box box = plane.Window;
  box.Lower[2] = settings.Range[0];
  box.Upper[2] = settings.Range[1];
  return { request, 1, box, plane.Resolution, settings.NumberOfValues };
}

void CheckSweepSize(
  const Model& model, const Sweep& sweep, const Grid& plane, Index layers, int pieces)
{
  const auto count = static_cast<double>(layers);
  const double points = plane.Size() / pieces;
  model.CheckMemory(count * (sizeof(int) * points + Sweep::BytesPerLayer), SweepRemedy);
  double workPerPoint = 0;
  for (const Index layer : { layers / 6, layers / 2, layers * 5 / 6 })
  {
    const Model sample = sweep.ModelAt(sweep.ValueOf(layer));
    workPerPoint += BasinMap(sample).WorkPerPoint(plane) / 3;
  }
  model.CheckWork(count * (workPerPoint * points + sweep.WorkPerLayer()), SweepRemedy);
}

void DescribeSweep(const Request& request)
{
  const SweepSettings settings = Checked(request.Settings<SweepSettings>());
  StackOf(request, GridOverInput(request, settings.Resolution, settings.Resolution), settings)
    .Announce();
}

void ComputeSweep(const Request& request)
{
  const Model model = ReadModel(request);
  const auto settings = request.Settings<SweepSettings>();
  Sweep sweep(model, settings);
  const Grid grid = model.GridOf(settings.Resolution);
  const Index layers = settings.NumberOfValues;
  CheckSweepSize(model, sweep, grid, layers, request.NumberOfPieces());

  // Every process follows the fixed points, since the numbers of its outcomes come from them.
  sweep.Solve(request);
  const ImagePiece stack = StackOf(request, grid, settings);
  const Extent extent = stack.RequestedAndOwned();
  std::deque<BasinMap> maps;
  for (Index k = 0; k < layers; ++k)
  {
    maps.emplace_back(sweep.ModelOf(k));
  }
  WorkMeter meter(model, SweepRemedy,
    maps[0].StartsFor(grid) * static_cast<double>(layers) / request.NumberOfPieces());
  request.ForEachOne(extent.Length(2),
    [&, order = Scattered(extent.Length(2))](Index turn)
    {
      BasinMap& map = maps[extent.First(2) + order[turn]];
      map.Meter(meter);
      map.Prepare(nullptr, grid, extent.Along(0), extent.Along(1));
    });
  const int highest = std::max<int>(sweep.Outcomes().back(), BothLow);
  model.CheckMemory(2.0 * sizeof(double) * highest * static_cast<double>(layers), "NumberOfValues");
  const Eigen::MatrixXd counts = WriteBasinImage(request, stack, layers, highest,
    [&](Index first, Index last, Index j, Index k, int* outcomes, BorderTrail& trail)
    {
      maps[k].FillRow(grid, first, last, j, 0, outcomes, trail);
      sweep.Renumber(k, outcomes, outcomes + (last - first + 1));
    });

  const auto share = request.Share(static_cast<Index>(sweep.Diagram().size()));
  WriteFixedSets({ sweep.Diagram().begin() + share.Begin, sweep.Diagram().begin() + share.End },
    model, request.Port(0));
  if (request.Piece() == 0)
  {
    const Output table = request.Port(2);
    table.AddColumn("Parameter", layers, [&](Index k) { return sweep.ValueOf(k); });
    for (int outcome = 0; outcome <= highest; ++outcome)
    {
      table.AddColumn(Text("Outcome", outcome), layers,
        [&](Index k) { return counts(outcome, k) / grid.Size(); });
    }
  }
  // An attractor moves along its branch, so it has no one place to be named after.
  Legend legend = { sweep.Outcomes(), {} };
  std::transform(
    legend.Outcomes.begin(), legend.Outcomes.end(), std::back_inserter(legend.Labels), OutcomeName);
  WriteModel(request, model, legend);
  request.Warn(sweep.Warnings());
  request.Warn(sweep.Doubts());
  const auto troubled = std::find_if(
    maps.begin(), maps.end(), [](const BasinMap& map) { return !map.Warnings().empty(); });
  request.Warn(troubled == maps.end() ? std::vector<std::string>() : troubled->Warnings());
}

}

Job SweepJob()
{
  Job job;
  job.Name = "Sweep";
  job.Inputs = { { "Input", ImageData } };
  job.Outputs = { { "Branches", PolyData }, { "Basins", ImageData }, { "Fractions", TableData } };
  job.Defaults = DefaultsOf<SweepSettings>();
  job.Compute = ComputeSweep;
  job.Describe = DescribeSweep;
  job.IsCollective = true;
  return job;
}

}
