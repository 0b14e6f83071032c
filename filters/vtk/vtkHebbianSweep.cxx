#include "vtkHebbianSweep.h"

#include "core/Checks.h"
#include "core/Error.h"
#include "core/analysis/BasinMap.h"
#include "core/analysis/Sweep.h"
#include "detail/Arrays.h"
#include "detail/BasinImage.h"
#include "detail/Drawing.h"
#include "detail/FieldData.h"
#include "detail/Request.h"

#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

namespace
{

hebbian::ImagePiece StackOf(const hebbian::Request& request, const hebbian::Grid& plane,
  const hebbian::SweepSettings& settings)
{
  hebbian::Box box = plane.Window;
  box.Lower[2] = settings.Range[0];
  box.Upper[2] = settings.Range[1];
  return { request, 1, box, plane.Resolution, settings.NumberOfValues };
}

void CheckSweepSize(const hebbian::Model& model, const hebbian::Sweep& sweep,
  const hebbian::Grid& plane, hebbian::Index layers, int pieces)
{
  const char* remedy = "Resolution or NumberOfValues";
  const auto count = static_cast<double>(layers);
  const double points = plane.Size() / pieces;
  model.CheckMemory(count * (sizeof(int) * points + hebbian::Sweep::BytesPerLayer), remedy);
  double workPerPoint = 0;
  for (const hebbian::Index layer : { layers / 6, layers / 2, layers * 5 / 6 })
  {
    const hebbian::Model sample = sweep.ModelAt(sweep.ValueOf(layer));
    workPerPoint += hebbian::BasinMap(sample).WorkPerPoint(plane) / 3;
  }
  model.CheckWork(count * (workPerPoint * points + sweep.WorkPerLayer()), remedy);
}

}

vtkStandardNewMacro(vtkHebbianSweep);

vtkHebbianSweep::vtkHebbianSweep()
{
  this->SetPorts({ "vtkImageData" }, { "vtkPolyData", "vtkImageData", "vtkTable" });
}

void vtkHebbianSweep::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "SweptParameter: " << this->SweptParameter << "\n";
  os << indent << "Range: " << hebbian::Listed(this->Range) << "\n";
  os << indent << "NumberOfValues: " << this->NumberOfValues << "\n";
  os << indent << "Resolution: " << this->Resolution << "\n";
}

hebbian::SweepSettings vtkHebbianSweep::GivenSettings() const
{
  return { this->SweptParameter, { this->Range[0], this->Range[1] }, this->NumberOfValues };
}

void vtkHebbianSweep::Describe(hebbian::Request& request)
{
  const hebbian::SweepSettings settings = this->GivenSettings();
  settings.Check();
  StackOf(request, hebbian::GridOverInput(request, this->Resolution, this->Resolution), settings)
    .Announce();
}

void vtkHebbianSweep::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  const Model model = ReadModel(request.Input<vtkDataObject>(0));
  const SweepSettings settings = this->GivenSettings();
  Sweep sweep(model, settings);
  CheckAtLeast("Resolution", this->Resolution, 2);
  const Grid grid = model.GridOf(this->Resolution);
  const Index layers = this->NumberOfValues;
  CheckSweepSize(model, sweep, grid, layers, request.NumberOfPieces());

  // Every process follows the fixed points, since the numbers of its outcomes come from them.
  sweep.Solve([&](Index count, const auto& work) { request.ForEachOne(count, work); });
  std::vector<BasinMap> maps;
  for (Index k = 0; k < layers; ++k)
  {
    maps.emplace_back(sweep.ModelOf(k));
  }
  const int highest = std::max<int>(sweep.Outcomes().back(), BothLow);
  model.CheckMemory(2.0 * sizeof(double) * highest * static_cast<double>(layers), "NumberOfValues");
  const Eigen::MatrixXd counts =
    WriteBasinImage(request, StackOf(request, grid, settings), layers, highest,
      [&](Index first, Index last, Index j, Index k, int* outcomes, BorderTrail& trail)
      {
        maps[k].FillRow(grid, first, last, j, 0, outcomes, trail);
        sweep.Renumber(k, outcomes, outcomes + (last - first + 1));
      });

  const auto share = request.Share(static_cast<vtkIdType>(sweep.Diagram().size()));
  WriteFixedSets({ sweep.Diagram().begin() + share.Begin, sweep.Diagram().begin() + share.End },
    model, request.Output<vtkPolyData>(0));
  if (request.Piece() == 0)
  {
    auto* table = request.Output<vtkTable>(2);
    AddColumn(table, "Parameter", layers, [&](Index k) { return sweep.ValueOf(k); });
    for (int outcome = 0; outcome <= highest; ++outcome)
    {
      AddColumn(table, Text("Outcome", outcome), layers,
        [&](Index k) { return counts(outcome, k) / grid.Size(); });
    }
  }
  // An attractor moves along its branch, so it has no one place to be named after.
  Legend legend = { sweep.Outcomes(), {} };
  std::transform(
    legend.Outcomes.begin(), legend.Outcomes.end(), std::back_inserter(legend.Labels), OutcomeName);
  WriteModel(request, model, legend);
  request.Warn(sweep.Warnings());
}
