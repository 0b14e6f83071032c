#include "PathData.h"

#include "Arrays.h"
#include "Drawing.h"
#include "FieldData.h"
#include "Request.h"
#include "core/Error.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

#include <numeric>

namespace hebbian
{
namespace
{

constexpr double BytesPerVertex = 64;
constexpr double BytesPerPath = 168; // its cell, its two markers and its report
constexpr double BytesPerRow = 56;

// Refuses a job that is too large, and tries a few paths to learn what they cost. Every piece
// tries the same ones, so all decide alike. Returns whether they had the usual size.
bool Rehearse(const Model& model, const PathJob& job, int pieces, double otherBytes)
{
  const double share = std::ceil(job.Count / pieces);
  const auto size = static_cast<double>(job.UsualSize);
  model.CheckMemory(
    share * (BytesPerVertex * size + BytesPerPath) + BytesPerRow * size + otherBytes, job.Remedy);
  model.CheckWork(share * job.LeastWork, job.Remedy);

  const auto trials = job.IsCostKnown ? 0 : static_cast<int>(std::min(7.0, job.Count / 16));
  bool isUsual = true;
  double work = 0;
  for (int trial = 0; trial < trials; ++trial)
  {
    // Multiples of the golden ratio spread over the rows and the columns of a grid.
    const double place = std::fmod(0.618034 * (trial + 1), 1);
    const PathReport report = job.Make(static_cast<Index>(place * job.Count), {});
    isUsual &= report.Size == job.UsualSize;
    work += report.Work / trials;
    model.CheckWork(share * (job.LeastWork + work), job.Remedy);
  }
  return isUsual;
}

/// One piece's paths, written straight into the arrays that VTK will hold.
class PathSet
{
public:
  PathSet(const Request& request, const Model& model, const PathJob& job)
    : Pass(request)
    , Given(model)
    , Job(job)
    , Ids(request.Share(static_cast<vtkIdType>(job.Count)))
    , Reports(this->Ids.Size(), PathReport{ job.UsualSize, {} })
  {
  }

  void Measure()
  {
    this->Pass.ForEachOne(this->Ids.Size(),
      [&](Index path) { this->Reports[path] = this->Job.Make(this->IdOf(path), {}); });
  }

  /// Makes room for the sizes known so far. Returns whether every path had its expected size.
  bool Trace()
  {
    this->Allocate();
    this->Pass.ForEachOne(this->Ids.Size(), [&](Index path) { this->TraceOne(path); });
    for (Index path = 0; path < this->Ids.Size(); ++path)
    {
      if (this->Reports[path].Size != this->RoomOf(path))
      {
        return false;
      }
    }
    return true;
  }

  void WriteLines(vtkPolyData* output) const
  {
    const Index count = this->Ids.Size();
    output->SetPoints(PointsOf(this->Points));
    output->SetLines(CellsOf(this->Offsets, this->Connectivity));
    output->GetPointData()->AddArray(this->Times);
    output->GetPointData()->SetVectors(this->Flows);
    vtkCellData* data = output->GetCellData();
    data->AddArray(
      ArrayOf<vtkIdTypeArray>(this->Job.IdName, count, [&](Index k) { return this->IdOf(k); }));
    data->SetScalars(ArrayOf<vtkIntArray>(
      "HebbianOutcome", count, [&](Index k) { return this->Reports[k].Result.Outcome; }));
    data->AddArray(ArrayOf<vtkIntArray>(
      "Status", count, [&](Index k) { return this->Reports[k].Result.Status; }));
  }

  void WriteMarkers(vtkPolyData* output) const
  {
    const Index count = 2 * this->Ids.Size();
    WriteVertices(
      count,
      [&](Index k)
      {
        return k % 2 ? this->PointAt(this->Offsets->GetValue(k / 2 + 1) - 1)
                     : this->Given.GetRule().Bounds.Clamp(this->Job.StartOf(this->IdOf(k / 2)));
      },
      output);
    vtkPointData* data = output->GetPointData();
    data->AddArray(
      ArrayOf<vtkIdTypeArray>(this->Job.IdName, count, [&](Index k) { return this->IdOf(k / 2); }));
    data->AddArray(ArrayOf<vtkIntArray>("IsEnd", count, [](Index k) { return k % 2; }));
    data->SetScalars(ArrayOf<vtkIntArray>(
      "HebbianOutcome", count, [&](Index k) { return this->Reports[k / 2].Result.Outcome; }));
  }

  void WriteTimeSeries(vtkTable* table) const
  {
    const Index rows = this->Ids.Size() > 0 ? this->RoomOf(0) : 0;
    AddColumn(table, "Time", rows, [&](Index k) { return this->Times->GetValue(k); });
    for (int i = 0; i < this->Given.Inputs(); ++i)
    {
      AddColumn(table, Text("w", i + 1), rows, [&](Index k) { return this->PointAt(k)[i]; });
    }
    AddColumn(table, "Norm", rows, [&](Index k) { return Length(this->PointAt(k)); });
    if (this->Given.GetRule().HasThreshold())
    {
      AddColumn(table, "Theta", rows, [&](Index k) { return this->Thresholds[k]; });
    }
  }

  /// The job's advice is the cure for a blow-up, so the two share a warning.
  void Warn() const
  {
    std::vector<std::string> advice = this->Job.Advice;
    const std::array<std::pair<Stop, const char*>, 3> causes = { {
      { Stop::BlewUp, "the weights blew up or overflowed." },
      { Stop::Stiff, "the rule is too stiff, or not smooth enough, to follow any further." },
      { Stop::Undefined, "the rule gives NaN or infinity there. Check the Equation." },
    } };
    for (const auto& cause : causes)
    {
      const auto count = std::count_if(this->Reports.begin(), this->Reports.end(),
        [&](const PathReport& report) { return report.Trouble == cause.first; });
      if (count > 0)
      {
        const bool isAdvised = cause.first == Stop::BlewUp && !advice.empty();
        this->Pass.WarnOfPiece(Text(count, " of ", this->Reports.size(), " paths ended early: ",
          cause.second, isAdvised ? " " + Listed(std::exchange(advice, {})) : ""));
      }
    }
    this->Pass.Warn(advice);
  }

private:
  Index IdOf(Index path) const { return this->Ids.Begin + path; }
  Index RoomOf(Index path) const
  {
    return this->Offsets->GetValue(path + 1) - this->Offsets->GetValue(path);
  }
  Vector PointAt(Index vertex) const { return Vector::Map(this->Points->GetPointer(3 * vertex)); }

  void Allocate()
  {
    Index total = 0;
    this->Offsets = ArrayOf<vtkIdTypeArray>("", this->Ids.Size() + 1,
      [&](Index path) { return total += path > 0 ? this->Reports[path - 1].Size : 0; });
    // An earlier try's arrays go first, so that the two are never held at once.
    this->Points = this->Flows = this->Times = nullptr;
    this->Connectivity = nullptr;
    this->Points = NewArray<vtkDoubleArray>("Points", total, 3);
    this->Flows = NewArray<vtkDoubleArray>("Flow", total, 3);
    this->Times = NewArray<vtkDoubleArray>("Time", total);
    this->Connectivity = NewArray<vtkIdTypeArray>("", total);
    const bool needsThresholds = this->Given.GetRule().HasThreshold() && this->Ids.Size() > 0;
    this->Thresholds.resize(needsThresholds ? this->RoomOf(0) : 0);
  }

  void TraceOne(Index path)
  {
    const Index first = this->Offsets->GetValue(path);
    const Index size = this->RoomOf(path);
    double* points = this->Points->GetPointer(3 * first);
    this->Reports[path] = this->Job.Make(this->IdOf(path),
      { size, points, this->Times->GetPointer(first),
        path == 0 && !this->Thresholds.empty() ? this->Thresholds.data() : nullptr });
    if (this->Reports[path].Size == size)
    {
      double* flows = this->Flows->GetPointer(3 * first);
      this->Given.GetRule().Flows(points, size, flows);
      std::transform(flows, flows + 3 * size, flows,
        [perTau = 1 / this->Given.Tau()](double flow) { return Saturated(flow * perTau); });
      vtkIdType* ids = this->Connectivity->GetPointer(first);
      std::iota(ids, ids + size, first);
    }
  }

  const Request& Pass;
  const Model& Given;
  const PathJob& Job;
  Range Ids;
  std::vector<PathReport> Reports;
  std::vector<double> Thresholds; ///< of the first path
  vtkSmartPointer<vtkDoubleArray> Points, Flows, Times;
  vtkSmartPointer<vtkIdTypeArray> Offsets, Connectivity;
};

}

void WritePaths(Request& request, const Model& model, const PathJob& job, double otherBytes)
{
  const bool expectsUsualSizes = Rehearse(model, job, request.NumberOfPieces(), otherBytes);
  PathSet paths(request, model, job);
  if (!expectsUsualSizes)
  {
    paths.Measure();
  }
  // A path is the same each time, so the sizes from one try are right for the next.
  if (!paths.Trace() && !paths.Trace())
  {
    throw InputError("Equation gives different paths each time. It must not be random.");
  }
  paths.Warn();
  paths.WriteLines(request.Output<vtkPolyData>(0));
  paths.WriteMarkers(request.Output<vtkPolyData>(1));
  if (request.Piece() == 0)
  {
    paths.WriteTimeSeries(request.Output<vtkTable>(2));
  }
  WriteModel(request, model, LegendOf(model.GetRule()));
}

}
