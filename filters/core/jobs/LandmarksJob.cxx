#include "core/analysis/BasinMap.h"
#include "core/analysis/Guides.h"
#include "core/analysis/PhaseCurves.h"
#include "core/datasets/Drawing.h"
#include "core/datasets/FieldData.h"
#include "core/datasets/ImagePiece.h"
#include "core/jobs/Job.h"

namespace hebbian
{
namespace
{

#define HEBBIAN_LANDMARK_TABLE(ROW)                                                                \
  ROW(int, Resolution, Unchecked, 201)                                                             \
  ROW(int, VolumeResolution, Unchecked, 33)

struct LandmarkSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_LANDMARK_TABLE)
};

void WriteGuides(const Guides& guides, const Output& output)
{
  WriteMeshes(guides.Shapes, output);
  output.Put({ HEBBIAN_CELL_DATA, "Kind", HEBBIAN_SCALARS }, PerCell(guides.Shapes, guides.Kinds));
  output.Put({ HEBBIAN_CELL_DATA, "Eigenvalue" }, PerCell(guides.Shapes, guides.Eigenvalues));
}

void WriteCycles(const std::vector<Cycle>& cycles, double tau, const Output& output)
{
  std::vector<Mesh> lines;
  for (const Cycle& cycle : cycles)
  {
    Mesh& loop = lines.emplace_back(Polyline(cycle.Line()));
    loop.Points.pop_back();
    loop.Lines[0].back() = 0;
  }
  WriteMeshes(lines, output);
  const auto count = static_cast<Index>(cycles.size());
  output.Fill<double>(
    { HEBBIAN_CELL_DATA, "Period" }, count, [&](Index k) { return tau * cycles[k].Period; });
  output.Fill<double>({ HEBBIAN_CELL_DATA, "Multiplier" }, count,
    [&](Index k) { return Saturated(cycles[k].Multiplier); });
  output.Fill<int>({ HEBBIAN_CELL_DATA, "Stability", HEBBIAN_SCALARS }, count,
    [&](Index k) { return cycles[k].Kind; });
  output.Fill<int>(
    { HEBBIAN_CELL_DATA, "HebbianOutcome" }, count, [&](Index k) { return cycles[k].Outcome; });
}

void ComputeLandmarks(const Request& request)
{
  const auto settings = request.Settings<LandmarkSettings>();
  const Model model = ReadModel(request);
  const auto [property, resolution] =
    ResolutionFor(model.Inputs(), settings.Resolution, settings.VolumeResolution);
  const Grid grid = model.GridOf(resolution);
  // The grids that curves are traced on take more memory than the curves.
  constexpr double bytesPerPoint = 20;
  model.GetLimits().CheckMemory(bytesPerPoint * grid.Size(), property);
  model.GetLimits().CheckWork(grid.Size() *
      (model.About().Cost + BasinMap(model).WorkPerPoint(grid) / request.NumberOfPieces()),
    property);

  // A branch must stay one cell, so each piece takes whole kinds of curve in turn.
  int turn = 0;
  const auto isMyTurn = [&] { return turn++ % request.NumberOfPieces() == request.Piece(); };

  const Solver& solver = model.GetSolver();
  const bool drawsPoints = isMyTurn();
  WriteFixedSets(
    drawsPoints ? solver.FixedSets(grid.Window) : std::vector<FixedSet>(), model, request.Port(0));
  WriteGuides(drawsPoints ? GuidesOf(model) : Guides(), request.Port(3));
  WriteMeshes(TraceSeparatrices(request, model, grid, isMyTurn()), request.Port(1));

  std::vector<Mesh> nullclines(model.Inputs());
  for (int i = 0; i < model.Inputs(); ++i)
  {
    nullclines[i] = isMyTurn() ? TraceNullcline(request, model, grid, i) : Mesh();
  }
  WriteMeshes(nullclines, request.Port(2));
  request.Port(2).Put(
    { HEBBIAN_CELL_DATA, "Weight", HEBBIAN_SCALARS }, PerCell<int>(nullclines, { 1, 2, 3 }));
  WriteCycles(drawsPoints ? solver.Cycles() : std::vector<Cycle>(), model.Tau(), request.Port(4));
  WriteModel(request, model, LegendOf(model));
  request.Warn(solver.Doubts(true));
  if (drawsPoints)
  {
    // Chaos is a finding, and no cause for alarm.
    const std::vector<std::string> doubts = solver.DoubtsOfCycles(false);
    request.Warn(doubts);
    request.Tell(doubts.empty() ? Listed(solver.DoubtsOfCycles(true)) : "");
  }
}

}

Job LandmarksJob()
{
  Job job;
  job.Name = "Landmarks";
  job.Inputs = { { "Input", ImageData } };
  job.Outputs = { { "Fixed Points", PolyData }, { "Separatrices", PolyData },
    { "Nullclines", PolyData }, { "Guides", PolyData }, { "Cycles", PolyData } };
  job.Defaults = DefaultsOf<LandmarkSettings>();
  job.Compute = ComputeLandmarks;
  job.IsCollective = true;
  return job;
}

}
