#include "core/bifurcations/StabilityMap.h"
#include "core/datasets/Drawing.h"
#include "core/datasets/FieldData.h"
#include "core/datasets/ImagePiece.h"
#include "core/jobs/Job.h"

namespace hebbian
{
namespace
{

ImagePiece PlaneOf(const Request& request, const StabilitySettings& settings)
{
  const Box box = { { settings.XRange[0], settings.YRange[0], 0 },
    { settings.XRange[1], settings.YRange[1], 0 } };
  return { request, 0, box, settings.Resolution, 1 };
}

void DescribeStabilityMap(const Request& request)
{
  PlaneOf(request, Checked(request.Settings<StabilitySettings>())).Announce();
}

void ComputeStabilityMap(const Request& request)
{
  const Model model = ReadModel(request);
  const auto settings = request.Settings<StabilitySettings>();
  const StabilityMap map(request, model, settings);

  const ImagePiece piece = PlaneOf(request, settings);
  const Extent extent = piece.Requested();
  piece.Shape(extent).Fill<int>({ HEBBIAN_POINT_DATA, "StablePoints", HEBBIAN_SCALARS },
    extent.Size(),
    [&](Index id) { return map.StablePoints(extent.IndicesOf(id)[0], extent.IndicesOf(id)[1]); });

  std::vector<Mesh> borders(map.Borders.size());
  std::vector<int> kinds(borders.size());
  for (int kind = 0; kind < static_cast<int>(kinds.size()); ++kind)
  {
    kinds[kind] = kind;
    borders[kind] = kind % request.NumberOfPieces() == request.Piece() ? map.Borders[kind] : Mesh();
  }
  WriteMeshes(borders, request.Port(1));
  request.Port(1).Put({ HEBBIAN_CELL_DATA, "Kind", HEBBIAN_SCALARS }, PerCell(borders, kinds));
  WriteModel(request, model);
  WriteCaption(request, map.Caption);
  WriteAxes(map.Parameters, request.Port(0));
  WriteAxes(map.Parameters, request.Port(1));
  request.Warn(map.Warnings);
}

}

Job StabilityMapJob()
{
  Job job;
  job.Name = "StabilityMap";
  job.Inputs = { { "Input", ImageData } };
  job.Outputs = { { "Map", ImageData }, { "Borders", PolyData } };
  job.Defaults = DefaultsOf<StabilitySettings>();
  job.Compute = ComputeStabilityMap;
  job.Describe = DescribeStabilityMap;
  job.IsCollective = true;
  return job;
}

}
