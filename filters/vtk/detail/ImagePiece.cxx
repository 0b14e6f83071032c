#include "ImagePiece.h"

#include "Request.h"
#include "core/Checks.h"

#include <vtkExtentTranslator.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace hebbian
{
namespace
{

Extent ExtentIn(vtkInformation* info, vtkInformationIntegerVectorKey* key)
{
  Extent extent;
  if (info->Has(key))
  {
    info->Get(key, extent.Ends.data());
  }
  return extent;
}

}

ImagePiece::ImagePiece(
  const Request& request, int port, const Box& box, Index resolution, Index layers)
  : Pass(request)
  , Port(port)
  , Origin(box.Lower)
{
  const auto last = static_cast<int>(resolution - 1);
  this->Whole.Ends = { 0, last, 0, last, 0, static_cast<int>(layers - 1) };
  this->Spacing = (box.Upper - box.Lower) / last;
  this->Spacing[2] =
    layers > 1 ? (box.Upper[2] - box.Lower[2]) / static_cast<double>(layers - 1) : this->Spacing[0];
}

void ImagePiece::Announce() const
{
  vtkInformation* info = this->Pass.OutputInformation(this->Port);
  info->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), this->Whole.Ends.data(), 6);
  info->Set(vtkDataObject::ORIGIN(), this->Origin.data(), 3);
  info->Set(vtkDataObject::SPACING(), this->Spacing.data(), 3);
}

Extent ImagePiece::Share() const
{
  Extent whole = this->Whole;
  Extent share;
  vtkNew<vtkExtentTranslator> translator;
  translator->PieceToExtentThreadSafe(this->Pass.Piece(), this->Pass.NumberOfPieces(), 0,
    whole.Ends.data(), share.Ends.data(), vtkExtentTranslator::BLOCK_MODE, 0);
  return share;
}

Extent ImagePiece::Requested() const
{
  return this->Pass.AskingPort() == this->Port
    ? ExtentIn(
        this->Pass.OutputInformation(this->Port), vtkStreamingDemandDrivenPipeline::UPDATE_EXTENT())
    : this->Share();
}

Extent ImagePiece::Owned() const
{
  Extent owned = this->Share();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // Neighbouring pieces share the points on their border.
    owned.Ends[2 * axis + 1] -= owned.Last(axis) < this->Whole.Last(axis) ? 1 : 0;
  }
  return owned;
}

Extent ImagePiece::RequestedAndOwned() const
{
  Extent both = this->Requested();
  const Extent share = this->Share();
  if (both.IsEmpty() || share.IsEmpty())
  {
    return both.IsEmpty() ? share : both;
  }
  for (std::size_t end = 0; end < 6; end += 2)
  {
    both.Ends[end] = std::min(both.Ends[end], share.Ends[end]);
    both.Ends[end + 1] = std::max(both.Ends[end + 1], share.Ends[end + 1]);
  }
  return both;
}

vtkImageData* ImagePiece::Shape(const Extent& extent) const
{
  vtkInformation* info = this->Pass.OutputInformation(this->Port);
  if (ExtentIn(info, vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT()).Ends != this->Whole.Ends)
  {
    throw InputError("Input must have an axis for each input of its model. Apply this filter to "
                     "the flow field itself, not to a slice or a stack.");
  }
  auto* image = this->Pass.Output<vtkImageData>(this->Port);
  Extent ends = extent;
  image->SetExtent(ends.Ends.data());
  image->SetOrigin(this->Origin.data());
  image->SetSpacing(this->Spacing.data());
  return image;
}

std::pair<const char*, int> ResolutionFor(int inputs, int resolution, int volumeResolution)
{
  const char* property = inputs == 3 ? "VolumeResolution" : "Resolution";
  const int value = inputs == 3 ? volumeResolution : resolution;
  CheckAtLeast(property, value, 2);
  return { property, value };
}

Grid GridOverInput(const Request& request, int resolution, int volumeResolution)
{
  vtkInformation* info = request.InputInformation(0);
  const Extent extent = ExtentIn(info, vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  if (extent.IsEmpty())
  {
    throw InputError("Input is empty.");
  }
  Vector origin = Vector::Zero();
  Vector spacing = Vector::Ones();
  info->Get(vtkDataObject::ORIGIN(), origin.data());
  info->Get(vtkDataObject::SPACING(), spacing.data());

  const int inputs = extent.Length(2) > 1 ? 3 : 2;
  Grid grid = { {}, inputs, ResolutionFor(inputs, resolution, volumeResolution).second };
  for (int axis = 0; axis < grid.Inputs; ++axis)
  {
    grid.Window.Lower[axis] =
      origin[axis] + spacing[axis] * static_cast<double>(extent.First(axis));
    grid.Window.Upper[axis] = origin[axis] + spacing[axis] * static_cast<double>(extent.Last(axis));
  }
  return grid;
}

}
