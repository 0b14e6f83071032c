// Paths from one start or a grid of them, and paths from the points of a data set.
#include "core/datasets/FieldData.h"
#include "core/datasets/PathData.h"
#include "core/jobs/Job.h"
#include "core/model/ModelCache.h"

namespace hebbian
{
namespace
{

#define HEBBIAN_START_TABLE(ROW)                                                                   \
  ROW(int, StartType, CheckOneOf<2>, 0)                                                            \
  ROW(Reals<3>, Start, Unchecked, 0.4, 0.2, 0)                                                     \
  ROW(int, GridResolution, Unchecked, 11)

struct StartSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_START_TABLE)
};

void DescribePaths(const Request& request)
{
  if (const auto settings = request.Settings<PathSettings>(); settings.Animate)
  {
    // More steps than this would only slow the timeline down. Any time can still be asked for.
    constexpr Index mostTimeSteps = 100000;
    request.OfferTimes(PathMaker::RegularTimes(settings, mostTimeSteps));
  }
}

void TracePaths(const Request& request, const Model& model, PathBatch batch)
{
  const auto settings = request.Settings<PathSettings>();
  const PathMaker maker(model, settings, settings.Animate ? request.Time() : std::nullopt);
  batch.Course = &maker.GetTimeline();
  batch.UsualSize = maker.UsualSize();
  batch.LeastWork = static_cast<double>(batch.UsualSize);
  batch.IdName = "StartId";
  batch.Make = [&](const std::vector<Index>& ids, const std::vector<PathBuffer>& buffers)
  {
    std::vector<Vector> starts(ids.size());
    std::transform(ids.begin(), ids.end(), starts.begin(), std::cref(batch.StartOf));
    return maker.MakeAll(starts, buffers);
  };
  batch.Advice = maker.Warnings(batch.Count > 0
      ? batch.StartOf(static_cast<Index>(std::min(batch.Count, 1e15)) - 1)
      : Vector::Zero());
  WritePaths(request, model, batch);
}

void ComputeTrajectories(const Request& request)
{
  const bool hasField = Input{ request, 0 }.IsConnected();
  const Model model =
    hasField ? ReadModel(request, "Model") : SharedModel(request.Settings<Parameters>());
  const StartSettings settings = Checked(request.Settings<StartSettings>());
  PathBatch batch;
  if (settings.StartType == 0)
  {
    batch.Count = 1;
    batch.StartOf = [start = model.Start("Start", settings.Start.data())](Index) { return start; };
    batch.Remedy = "NumberOfSteps";
  }
  else
  {
    CheckAtLeast("GridResolution", settings.GridResolution, 1);
    const Grid grid = model.GridOf(settings.GridResolution);
    batch.Count = grid.Size();
    batch.StartOf = [grid](Index id) { return grid.Point(id); };
    batch.Remedy = "GridResolution or NumberOfSteps";
  }
  TracePaths(request, model, batch);
  if (!hasField)
  {
    request.Warn(model.Warnings());
  }
}

void ComputeTrajectoriesFromPoints(const Request& request)
{
  const Model model = ReadModel(request);
  PathBatch batch;
  batch.Remedy = "NumberOfSteps or the number of points in Starts";
  const std::vector<Vector> starts = Input{ request, 1 }.AllPoints([&](double count)
    { model.GetLimits().CheckMemory(count * Input::BytesPerPoint, batch.Remedy); });
  batch.Count = static_cast<double>(starts.size());
  batch.StartOf = [&](Index id)
  { return model.Start("Each coordinate of Starts", starts[id].data()); };
  TracePaths(request, model, batch);
}

}

Job TrajectoriesJob()
{
  Job job;
  job.Name = "Trajectories";
  job.Inputs = { { "Model", ImageData, true } };
  job.Outputs = { { "Trajectories", PolyData }, { "Markers", PolyData },
    { "Time Series", TableData } };
  job.Defaults = DefaultsOf<Parameters, StartSettings, PathSettings>();
  job.Compute = ComputeTrajectories;
  job.Describe = DescribePaths;
  return job;
}

Job TrajectoriesFromPointsJob()
{
  Job job = TrajectoriesJob();
  job.Name = "TrajectoriesFromPoints";
  job.Inputs = { { "Input", ImageData }, { "Starts", AnyData } };
  job.Defaults = DefaultsOf<PathSettings>();
  job.Compute = ComputeTrajectoriesFromPoints;
  job.IsCollective = true;
  return job;
}

}
