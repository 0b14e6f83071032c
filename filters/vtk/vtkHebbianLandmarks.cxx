#include "vtkHebbianLandmarks.h"

#include "core/analysis/BasinMap.h"
#include "core/analysis/Guides.h"
#include "detail/Arrays.h"
#include "detail/Drawing.h"
#include "detail/FieldData.h"
#include "detail/ImagePiece.h"
#include "detail/PhaseCurves.h"
#include "detail/Request.h"

#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkIntArray.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

namespace
{

void WriteGuides(const hebbian::Guides& guides, vtkPolyData* output)
{
  using namespace hebbian;
  WriteMeshes(guides.Shapes, output);
  vtkCellData* data = output->GetCellData();
  data->SetScalars(ArrayOf<vtkIntArray>("Kind", PerCell(guides.Shapes, guides.Kinds)));
  data->AddArray(ArrayOf<vtkDoubleArray>("Eigenvalue", PerCell(guides.Shapes, guides.Eigenvalues)));
}

}

vtkStandardNewMacro(vtkHebbianLandmarks);

vtkHebbianLandmarks::vtkHebbianLandmarks()
{
  this->SetPorts(
    { "vtkImageData" }, { "vtkPolyData", "vtkPolyData", "vtkPolyData", "vtkPolyData" });
}

void vtkHebbianLandmarks::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Resolution: " << this->Resolution << "\n";
  os << indent << "VolumeResolution: " << this->VolumeResolution << "\n";
}

void vtkHebbianLandmarks::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  const Model model = ReadModel(request.Input<vtkDataObject>(0));
  const Rule& rule = model.GetRule();
  const auto [property, resolution] =
    ResolutionFor(model.Inputs(), this->Resolution, this->VolumeResolution);
  const Grid grid = model.GridOf(resolution);
  // The grids that curves are traced on take more memory than the curves.
  constexpr double bytesPerPoint = 20;
  model.CheckMemory(bytesPerPoint * grid.Size(), property);
  model.CheckWork(
    grid.Size() * (1 + BasinMap(model).WorkPerPoint(grid) / request.NumberOfPieces()), property);

  // A branch must stay one cell, so each piece takes whole kinds of curve in turn.
  int turn = 0;
  const auto isMyTurn = [&] { return turn++ % request.NumberOfPieces() == request.Piece(); };

  const bool drawsPoints = isMyTurn();
  WriteFixedSets(drawsPoints ? rule.FixedSets(grid.Window) : std::vector<FixedSet>(), model,
    request.Output<vtkPolyData>(0));
  WriteGuides(drawsPoints ? GuidesOf(model) : Guides(), request.Output<vtkPolyData>(3));
  WriteMeshes(TraceSeparatrices(request, model, grid, isMyTurn()), request.Output<vtkPolyData>(1));

  std::vector<Mesh> nullclines(model.Inputs());
  for (int i = 0; i < model.Inputs(); ++i)
  {
    nullclines[i] = isMyTurn() ? TraceNullcline(request, model, grid, i) : Mesh();
  }
  auto* output = request.Output<vtkPolyData>(2);
  WriteMeshes(nullclines, output);
  output->GetCellData()->SetScalars(
    ArrayOf<vtkIntArray>("Weight", PerCell<int>(nullclines, { 1, 2, 3 })));
  WriteModel(request, model, LegendOf(model.GetRule()));
}
