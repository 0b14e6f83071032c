#include "vtkHebbianBasins.h"

#include "core/analysis/BasinMap.h"
#include "detail/Arrays.h"
#include "detail/BasinImage.h"
#include "detail/FieldData.h"
#include "detail/Request.h"

#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkIntArray.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkTable.h>

namespace
{

vtkSmartPointer<vtkDoubleArray> SettlingTimes(const hebbian::Request& request,
  const hebbian::BasinMap& map, const hebbian::Grid& grid, const hebbian::Extent& extent)
{
  auto times = hebbian::NewArray<vtkDoubleArray>("SettlingTime", extent.Size());
  request.ForEachOne(extent.Size(),
    [&](vtkIdType id)
    {
      const vtkIdType row = id / extent.Length(0);
      times->SetValue(id,
        map.SettlingTimeOf(
          grid.Point(extent.First(0) + id % extent.Length(0), extent.RowY(row), extent.RowZ(row))));
    });
  return times;
}

void WriteFractions(const hebbian::Legend& legend, const Eigen::VectorXd& shares, vtkTable* table)
{
  table->AddColumn(hebbian::ArrayOf<vtkIntArray>("HebbianOutcome", legend.Outcomes));
  table->AddColumn(hebbian::StringsOf("Name", legend.Labels));
  hebbian::AddColumn(table, "Fraction", table->GetNumberOfRows(),
    [&](vtkIdType k) { return shares[legend.Outcomes[k]]; });
}

}

vtkStandardNewMacro(vtkHebbianBasins);

vtkHebbianBasins::vtkHebbianBasins()
{
  this->SetPorts({ "vtkImageData" }, { "vtkImageData", "vtkTable" });
}

void vtkHebbianBasins::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Resolution: " << this->Resolution << "\n";
  os << indent << "VolumeResolution: " << this->VolumeResolution << "\n";
  os << indent << "OutcomeAt: " << this->OutcomeAt << "\n";
  os << indent << "Duration: " << this->Duration << "\n";
  os << indent << "OutcomeTolerance: " << this->OutcomeTolerance << "\n";
  os << indent << "ComputeSettlingTime: " << this->ComputeSettlingTime << "\n";
}

void vtkHebbianBasins::Describe(hebbian::Request& request)
{
  hebbian::ImagePiece(
    request, 0, hebbian::GridOverInput(request, this->Resolution, this->VolumeResolution))
    .Announce();
}

void vtkHebbianBasins::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  const Model model = ReadModel(request.Input<vtkDataObject>(0));
  const auto [property, resolution] =
    ResolutionFor(model.Inputs(), this->Resolution, this->VolumeResolution);
  const Grid grid = model.GridOf(resolution);
  const double points = grid.Size() / request.NumberOfPieces();
  model.CheckMemory(
    points * (sizeof(int) + (this->ComputeSettlingTime ? sizeof(double) : 0)), property);
  const BasinMap map(model, this->OutcomeAt, this->Duration, this->OutcomeTolerance);
  model.CheckWork(points * map.WorkPerPoint(grid, this->ComputeSettlingTime), property);

  const ImagePiece piece(request, 0, grid);
  const Eigen::MatrixXd counts =
    WriteBasinImage(request, piece, grid.Layers(), map.Outcomes().back(),
      [&](Index first, Index last, Index j, Index k, int* outcomes, BorderTrail& trail)
      { map.FillRow(grid, first, last, j, k, outcomes, trail); });
  if (this->ComputeSettlingTime)
  {
    request.Output<vtkImageData>(0)->GetPointData()->AddArray(
      SettlingTimes(request, map, grid, piece.RequestedAndOwned()));
  }
  const Legend legend = LegendOf(model.GetRule());
  if (request.Piece() == 0)
  {
    WriteFractions(legend, counts.rowwise().sum() / grid.Size(), request.Output<vtkTable>(1));
  }
  WriteModel(request, model, legend);
}
