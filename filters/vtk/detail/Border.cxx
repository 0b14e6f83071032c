#include "Border.h"

#include "Arrays.h"
#include "Request.h"

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkFlyingEdges2D.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <map>

namespace hebbian
{
namespace
{

Index GridId(const Grid& grid, const Vector& indices)
{
  const Eigen::Matrix<Index, 3, 1> at = indices.cast<Index>();
  return at[0] + grid.Resolution * (at[1] + grid.Resolution * at[2]);
}

// Segments or triangles in index space. Each point is the middle of an edge of the grid.
Mesh CoarseBorder(const Grid& grid, const Region& region)
{
  const auto side = static_cast<int>(grid.Resolution);
  vtkNew<vtkImageData> image;
  image->SetDimensions(side, side, static_cast<int>(grid.Layers()));
  image->GetPointData()->SetScalars(ArrayOf<vtkFloatArray>("Inside", image->GetNumberOfPoints(),
    [&](Index id) { return region.HoldsGridPoint(id) ? 1.0F : -1.0F; }));

  vtkNew<vtkFlyingEdges2D> curves;
  curves->SetValue(0, 0);
  vtkNew<vtkFlyingEdges3D> surfaces;
  surfaces->SetValue(0, 0);
  surfaces->ComputeNormalsOff();
  vtkPolyDataAlgorithm* contour = curves;
  contour = grid.Inputs == 3 ? surfaces.Get() : contour;
  contour->SetInputData(image);
  contour->Update();

  vtkPolyData* found = contour->GetOutput();
  Mesh mesh;
  for (vtkIdType id = 0; id < found->GetNumberOfPoints(); ++id)
  {
    found->GetPoint(id, mesh.Points.emplace_back().data());
  }
  vtkCellArray* cells = grid.Inputs == 3 ? found->GetPolys() : found->GetLines();
  vtkIdType size = 0;
  const vtkIdType* ids = nullptr;
  for (cells->InitTraversal(); cells->GetNextCell(size, ids);)
  {
    (grid.Inputs == 3 ? mesh.Polygons : mesh.Lines).emplace_back(ids, ids + size);
  }
  return mesh;
}

// Where two branches pass through one square, its centre shows which ends belong together.
void KeepBranchesApart(const Grid& grid, const Region& region, Mesh& mesh)
{
  std::map<Index, Mesh::Cell*> segmentIn;
  for (Mesh::Cell& segment : mesh.Lines)
  {
    const Vector& from = mesh.Points[segment[0]];
    const Vector middle = (from + mesh.Points[segment[1]]) / 2;
    const Index square = GridId(grid, middle);
    const auto [entry, isFirst] = segmentIn.emplace(square, &segment);
    if (isFirst)
    {
      continue;
    }
    const Vector centre = (grid.Point(square) + grid.Point(square + grid.Resolution + 1)) / 2;
    if (region.Holds(centre) == region.HoldsGridPoint(GridId(grid, middle.array().round())))
    {
      Mesh::Cell& other = *entry->second;
      const bool isOpposite = (mesh.Points[other[0]] - from).lpNorm<Eigen::Infinity>() == 1;
      std::swap(segment[1], other[isOpposite ? 1 : 0]);
    }
  }
}

}

Mesh TraceBorder(const Request& request, const Grid& grid, const Region& region)
{
  Mesh mesh = CoarseBorder(grid, region);
  KeepBranchesApart(grid, region, mesh);
  std::vector<std::optional<Vector>> places(mesh.Points.size());
  request.ForEachOne(static_cast<vtkIdType>(places.size()),
    [&](Index k)
    {
      const Index low = GridId(grid, mesh.Points[k].array().floor());
      const Index high = GridId(grid, mesh.Points[k].array().ceil());
      places[k] =
        region.HoldsGridPoint(low) ? region.Crossing(low, high) : region.Crossing(high, low);
    });
  mesh = Moved(mesh, places);
  mesh.Lines = Joined(mesh.Lines);
  return mesh;
}

void Narrow(const Region& region, Vector& inside, Vector& outside, int halvings)
{
  for (int halving = 0; halving < halvings; ++halving)
  {
    const Vector middle = (inside + outside) / 2;
    (region.Holds(middle) ? inside : outside) = middle;
  }
}

}
