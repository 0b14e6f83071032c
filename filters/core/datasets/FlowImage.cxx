#include "core/datasets/FlowImage.h"

#include "core/datasets/FieldData.h"
#include "core/datasets/ImagePiece.h"

#include <atomic>

namespace hebbian
{

void AnnounceFlowImage(const Request& request, const Model& model)
{
  ImagePiece(request, 0, model.GridOf(Checked(request.Settings<FlowSettings>()).Resolution))
    .Announce();
}

void WriteFlowImage(const Request& request, const Model& model, double otherBytes)
{
  const Grid grid = model.GridOf(Checked(request.Settings<FlowSettings>()).Resolution);
  const double points = grid.Size() / request.NumberOfPieces();
  model.GetLimits().CheckMemory(5 * sizeof(double) * points + otherBytes, "Resolution");
  model.GetLimits().CheckWork(points * model.About().Cost, "Resolution");

  const ImagePiece piece(request, 0, grid);
  const Extent extent = piece.Requested();
  const Output image = piece.Shape(extent);
  const Index size = extent.Size();
  auto* flows = image.Allocate<double>({ HEBBIAN_POINT_DATA, "Flow", HEBBIAN_VECTORS }, size, 3);
  auto* speeds = image.Allocate<double>({ HEBBIAN_POINT_DATA, "Speed", HEBBIAN_SCALARS }, size);
  auto* variances = image.Allocate<double>({ HEBBIAN_POINT_DATA, "OutputVariance" }, size);
  const RuleEquation& rule = model.GetEquation();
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
          Vector::Map(flows + 3 * id) = flow;
          speeds[id] = speed;
          variances[id] = rule.AverageDrive(w).Variance;
        }
      }
    });

  WriteModel(request, model);
  request.Warn(model.Warnings());
  if (undefined > 0)
  {
    request.WarnOfPiece(Text("The rule gives NaN or overflows at ", undefined.load(), " of ",
      extent.Size(), " points, where Flow is set to zero. Check the Equation and the Window."));
  }
}

}
