#include "core/datasets/ImagePiece.h"

namespace hebbian
{

Extent Extent::Piece(int piece, int pieces) const
{
  Extent part = *this;
  while (pieces > 1)
  {
    std::size_t axis = 2;
    for (const std::size_t other : { 1, 0 })
    {
      axis = part.Length(other) > part.Length(axis) ? other : axis;
    }
    const Index cells = part.Length(axis) - 1;
    if (cells < 2)
    {
      return piece == 0 ? part : Extent();
    }
    const int lower = pieces / 2;
    const bool isLower = piece < lower;
    part.Ends[2 * axis + (isLower ? 1 : 0)] =
      static_cast<int>(part.First(axis) + cells * lower / pieces);
    pieces = isLower ? lower : pieces - lower;
    piece -= isLower ? 0 : lower;
  }
  return part;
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

ImagePiece::ImagePiece(const Request& request, int port, int width, int height)
  : Pass(request)
  , Port(port)
  , Origin(Vector::Zero())
  , Spacing(Vector::Ones())
{
  this->Whole.Ends = { 0, width - 1, 0, height - 1, 0, 0 };
}

Extent ImagePiece::Requested() const
{
  const hebbian_host& host = this->Pass.Host;
  return host.asking_port == this->Port ? Extent(host.asked_extent) : this->Share();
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

Output ImagePiece::Shape(const Extent& extent) const
{
  hebbian_image image = {};
  std::copy(extent.Ends.begin(), extent.Ends.end(), image.extent);
  Vector::Map(image.origin) = this->Origin;
  Vector::Map(image.spacing) = this->Spacing;
  Require(this->Pass.Host.shape(this->Pass.Host.context, this->Port, &image));
  return this->Pass.Port(this->Port);
}

std::pair<const char*, int> ResolutionFor(int inputs, int resolution, int volumeResolution)
{
  const char* property = inputs == 3 ? "VolumeResolution" : "Resolution";
  const int value = inputs == 3 ? volumeResolution : resolution;
  CheckAtLeast(property, value, 2);
  return { property, value };
}

void CheckAxesOfInput(const Request& request, int inputs)
{
  if (GridOverInput(request, 2, 2).Inputs != inputs)
  {
    throw InputError("Input must have an axis for each input of its model. Apply this filter to "
                     "the flow field itself, not to a slice or a stack.");
  }
}

Grid GridOverInput(const Request& request, int resolution, int volumeResolution)
{
  const auto& [ends, origin, spacing] = request.Host.inputs[0].whole;
  const Extent extent(ends);
  if (extent.IsEmpty())
  {
    throw InputError("Input is empty.");
  }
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
