#include "vtkHebbianFlowField.h"

#include "core/Checks.h"
#include "detail/Arrays.h"
#include "detail/FieldData.h"
#include "detail/ImagePiece.h"
#include "detail/Request.h"

#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include <atomic>

vtkStandardNewMacro(vtkHebbianFlowField);

vtkHebbianFlowField::vtkHebbianFlowField()
{
  this->SetPorts({}, { "vtkImageData" });
}

void vtkHebbianFlowField::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Resolution: " << this->Resolution << "\n";
}

void vtkHebbianFlowField::Describe(hebbian::Request& request)
{
  const hebbian::Model model(this->GivenParameters());
  this->AnnounceField(request, model);
}

void vtkHebbianFlowField::AnnounceField(hebbian::Request& request, const hebbian::Model& model)
{
  hebbian::CheckAtLeast("Resolution", this->Resolution, 2);
  hebbian::ImagePiece(request, 0, model.GridOf(this->Resolution)).Announce();
}

void vtkHebbianFlowField::Compute(hebbian::Request& request)
{
  this->WriteField(request, hebbian::Model(this->GivenParameters()), 0);
}

void vtkHebbianFlowField::WriteField(
  hebbian::Request& request, const hebbian::Model& model, double otherBytes)
{
  using namespace hebbian;
  CheckAtLeast("Resolution", this->Resolution, 2);
  const Grid grid = model.GridOf(this->Resolution);
  const double points = grid.Size() / request.NumberOfPieces();
  model.CheckMemory(5 * sizeof(double) * points + otherBytes, "Resolution");
  model.CheckWork(points, "Resolution");

  const ImagePiece piece(request, 0, grid);
  const Extent extent = piece.Requested();
  const auto flows = NewArray<vtkDoubleArray>("Flow", extent.Size(), 3);
  const auto speeds = NewArray<vtkDoubleArray>("Speed", extent.Size());
  const auto variances = NewArray<vtkDoubleArray>("OutputVariance", extent.Size());
  const hebbian::Rule& rule = model.GetRule();
  std::atomic<Index> undefined{ 0 };

  request.ForEach(extent.Rows(),
    [&](Range rows)
    {
      for (Index row = rows.Begin; row < rows.End; ++row)
      {
        Vector w = grid.Point(0, extent.RowY(row), extent.RowZ(row));
        Index id = row * extent.Length(0);
        for (Index i = extent.First(0); i <= extent.Last(0); ++i, ++id)
        {
          w[0] = grid.Coordinate(0, i);
          // A grid point that is meant to lie on a bound may be a rounding error off it.
          const Vector at = rule.IsBoxed() ? rule.Bounds.Snap(w) : w;
          Vector flow =
            rule.Bounds.Contains(at) ? Vector(rule.Flow(at) / model.Tau()) : Vector::Zero();
          double speed = Length(flow);
          if (!std::isfinite(speed))
          {
            ++undefined;
            flow.setZero();
            speed = 0;
          }
          Vector::Map(flows->GetPointer(3 * id)) = flow;
          speeds->SetValue(id, speed);
          variances->SetValue(id, rule.AverageDrive(w).Variance);
        }
      }
    });

  vtkPointData* data = piece.Shape(extent)->GetPointData();
  data->SetVectors(flows);
  data->SetScalars(speeds);
  data->AddArray(variances);
  WriteModel(request, model);
  request.Warn(model.Warnings());
  if (undefined > 0)
  {
    request.WarnOfPiece(Text("The rule gives NaN or overflows at ", undefined.load(), " of ",
      extent.Size(), " points, where Flow is set to zero. Check the Equation and the Window."));
  }
}
