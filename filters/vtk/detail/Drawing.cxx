#include "Drawing.h"

#include "Arrays.h"

#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace hebbian
{

vtkSmartPointer<vtkPoints> PointsOf(vtkDoubleArray* coordinates)
{
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(coordinates);
  return points;
}

vtkSmartPointer<vtkCellArray> CellsOf(vtkIdTypeArray* offsets, vtkIdTypeArray* connectivity)
{
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(offsets, connectivity);
  return cells;
}

void WriteVertices(Index count, const std::function<Vector(Index)>& pointAt, vtkPolyData* output)
{
  const auto coordinates = NewArray<vtkDoubleArray>("Points", count, 3);
  for (Index k = 0; k < count; ++k)
  {
    Vector::Map(coordinates->GetPointer(3 * k)) = pointAt(k);
  }
  const auto itself = [](Index k) { return k; };
  output->SetPoints(PointsOf(coordinates));
  output->SetVerts(CellsOf(
    ArrayOf<vtkIdTypeArray>("", count + 1, itself), ArrayOf<vtkIdTypeArray>("", count, itself)));
}

void WriteMeshes(const std::vector<Mesh>& meshes, vtkPolyData* output)
{
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  vtkNew<vtkCellArray> vertices;
  vtkNew<vtkCellArray> lines;
  vtkNew<vtkCellArray> polygons;
  for (const Mesh& mesh : meshes)
  {
    const auto insert = [first = points->GetNumberOfPoints()](
                          vtkCellArray* cells, const Mesh::Cell& cell)
    {
      cells->InsertNextCell(static_cast<int>(cell.size()));
      for (const Index id : cell)
      {
        cells->InsertCellPoint(first + id);
      }
    };
    for (const Vector& point : mesh.Points)
    {
      points->InsertNextPoint(point.data());
    }
    for (const Mesh::Cell& line : mesh.Lines)
    {
      insert(line.size() == 1 ? vertices : lines, line);
    }
    for (const Mesh::Cell& polygon : mesh.Polygons)
    {
      insert(polygons, polygon);
    }
  }
  output->SetPoints(points);
  output->SetVerts(vertices);
  output->SetLines(lines);
  output->SetPolys(polygons);
}

void WriteFixedSets(const std::vector<FixedSet>& sets, const Model& model, vtkPolyData* output)
{
  std::vector<Mesh> meshes;
  std::vector<const FixedPoint*> points;
  for (const FixedSet& set : sets)
  {
    std::vector<Vector> line;
    for (const FixedPoint& point : set)
    {
      line.push_back(point.Weights);
      points.push_back(&point);
    }
    meshes.push_back(Polyline(line));
  }
  WriteMeshes(meshes, output);

  const auto count = static_cast<vtkIdType>(points.size());
  const int stateSize = model.Inputs() + (model.GetRule().HasThreshold() ? 1 : 0);
  const auto rates = NewArray<vtkDoubleArray>("GrowthRates", count, std::max(3, stateSize));
  rates->FillValue(std::numeric_limits<double>::quiet_NaN());
  for (vtkIdType k = 0; k < count; ++k)
  {
    const std::vector<double>& own = points[k]->GrowthRates;
    std::transform(own.begin(), own.end(), rates->GetPointer(k * rates->GetNumberOfComponents()),
      [&](double rate) { return Saturated(rate / model.Tau()); });
  }
  vtkPointData* data = output->GetPointData();
  data->SetScalars(ArrayOf<vtkIntArray>(
    "Stability", count, [&](vtkIdType k) { return static_cast<int>(points[k]->Kind); }));
  data->AddArray(rates);
  data->AddArray(
    ArrayOf<vtkIntArray>("HebbianOutcome", count, [&](vtkIdType k) { return points[k]->Outcome; }));
}

}
