#include "core/datasets/BasinImage.h"
#include "core/datasets/FieldData.h"
#include "core/jobs/Job.h"
#include "core/math/Scattered.h"

namespace hebbian
{
namespace
{

#define HEBBIAN_BASIN_GRID_TABLE(ROW)                                                              \
  ROW(int, Resolution, Unchecked, 512)                                                             \
  ROW(int, VolumeResolution, Unchecked, 64)                                                        \
  ROW(bool, ComputeSettlingTime, Unchecked, false)

struct BasinGridSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_BASIN_GRID_TABLE)
};

void WriteSettlingTimes(
  const Request& request, const BasinMap& map, const Grid& grid, const Extent& extent)
{
  auto* times =
    request.Port(0).Allocate<double>({ HEBBIAN_POINT_DATA, "SettlingTime" }, extent.Size());
  request.ForEachOne(extent.Size(),
    [&, order = Scattered(extent.Size())](Index turn)
    {
      const Index id = map.IsCostly() ? order[turn] : turn;
      const auto [i, j, k] = extent.IndicesOf(id);
      times[id] = map.SettlingTimeOf(grid.Point(i, j, k));
    });
}

void WriteFractions(const Legend& legend, const Eigen::VectorXd& shares, const Output& table)
{
  table.Put({ HEBBIAN_ROW_DATA, "HebbianOutcome" }, legend.Outcomes);
  table.PutTexts({ HEBBIAN_ROW_DATA, "Name" }, legend.Labels);
  table.AddColumn("Fraction", static_cast<Index>(legend.Outcomes.size()),
    [&](Index k) { return shares[legend.Outcomes[k]]; });
}

void DescribeBasins(const Request& request)
{
  const auto settings = request.Settings<BasinGridSettings>();
  ImagePiece(request, 0, GridOverInput(request, settings.Resolution, settings.VolumeResolution))
    .Announce();
}

void ComputeBasins(const Request& request)
{
  const auto settings = request.Settings<BasinGridSettings>();
  const Model model = ReadModel(request);
  CheckAxesOfInput(request, model.Inputs());
  const auto [property, resolution] =
    ResolutionFor(model.Inputs(), settings.Resolution, settings.VolumeResolution);
  const Grid grid = model.GridOf(resolution);
  const double points = grid.Size() / request.NumberOfPieces();
  model.GetLimits().CheckMemory(points *
      ((model.GetSolver().Traits().HasClosedForm ? 1 : 2) * sizeof(int) +
        (settings.ComputeSettlingTime ? sizeof(double) : 0)),
    property);
  BasinMap map(model, request.Settings<BasinSettings>());
  model.GetLimits().CheckWork(
    points * map.WorkPerPoint(grid, settings.ComputeSettlingTime), property);

  const ImagePiece piece(request, 0, grid);
  const Extent extent = piece.RequestedAndOwned();
  Budget budget(model.GetLimits(), map.StartsFor(grid) / request.NumberOfPieces());
  map.Charge(budget, property);
  map.Prepare(&request, grid, extent.Along(0), extent.Along(1));
  const Eigen::MatrixXd counts = WriteBasinImage(
    request, piece, grid.Layers(), map.Outcomes().back(),
    [&](Index first, Index last, Index j, Index k, int* outcomes, BorderTrail& trail)
    { map.FillRow(grid, first, last, j, k, outcomes, trail); },
    map.IsCostly());
  if (settings.ComputeSettlingTime)
  {
    Budget forTimes(model.GetLimits(), points);
    map.Charge(forTimes, property);
    WriteSettlingTimes(request, map, grid, extent);
  }
  const Legend legend = LegendOf(model);
  if (request.Piece() == 0)
  {
    WriteFractions(legend, counts.rowwise().sum() / grid.Size(), request.Port(1));
  }
  WriteModel(request, model, legend);
  const bool mayLackOutcomes = map.Warnings().empty() && model.GetParameters().CyclesAreOutcomes;
  request.Warn(mayLackOutcomes ? model.GetSolver().DoubtsOfCycles(true) : map.Warnings());
}

}

Job BasinsJob()
{
  Job job;
  job.Name = "Basins";
  job.Inputs = { { "Input", ImageData } };
  job.Outputs = { { "Basins", ImageData }, { "Fractions", TableData } };
  job.Defaults = DefaultsOf<BasinGridSettings, BasinSettings>();
  job.Compute = ComputeBasins;
  job.Describe = DescribeBasins;
  job.IsCollective = true;
  return job;
}

}
