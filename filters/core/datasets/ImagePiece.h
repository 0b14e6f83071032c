#pragma once

#include "core/datasets/Request.h"

#include <array>
#include <utility>

namespace hebbian
{

/// The first and last index on each axis.
struct Extent
{
  Extent() = default;
  explicit Extent(const int* ends) { std::copy_n(ends, 6, this->Ends.begin()); }

  std::array<int, 6> Ends = { 0, -1, 0, -1, 0, -1 };

  Index First(std::size_t axis) const { return this->Ends[2 * axis]; }
  Index Last(std::size_t axis) const { return this->Ends[2 * axis + 1]; }
  Index Length(std::size_t axis) const
  {
    return std::max<Index>(0, this->Last(axis) - this->First(axis) + 1);
  }
  Range Along(std::size_t axis) const
  {
    return { this->First(axis), this->First(axis) + this->Length(axis) };
  }
  bool Has(std::size_t axis, Index i) const
  {
    return this->First(axis) <= i && i <= this->Last(axis);
  }
  bool IsEmpty() const
  {
    return this->Length(0) == 0 || this->Length(1) == 0 || this->Length(2) == 0;
  }

  /// Rows run along x, and are counted with y fastest.
  Index Rows() const { return this->IsEmpty() ? 0 : this->Length(1) * this->Length(2); }
  Index Size() const { return this->Rows() * this->Length(0); }
  Index RowY(Index row) const { return this->First(1) + row % this->Length(1); }
  Index RowZ(Index row) const { return this->First(2) + row / this->Length(1); }
  std::array<Index, 3> IndicesOf(Index id) const
  {
    const Index row = id / this->Length(0);
    return { this->First(0) + id % this->Length(0), this->RowY(row), this->RowZ(row) };
  }

  /// The extent of the cells between these points.
  Extent Cells() const
  {
    Extent cells = *this;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      cells.Ends[2 * axis + 1] -= this->Length(axis) > 1 ? 1 : 0;
    }
    return cells;
  }

  /// One of the blocks that VTK's pipeline splits an image into. Neighbours share their border.
  Extent Piece(int piece, int pieces) const;
};

/// An image on an output port, whose points span a box, and the part that this process makes.
class ImagePiece
{
public:
  ImagePiece(const Request& request, int port, const Box& box, Index resolution, Index layers);
  ImagePiece(const Request& request, int port, const Grid& grid)
    : ImagePiece(request, port, grid.Window, grid.Resolution, grid.Layers())
  {
  }

  /// A flat image with a unit between its points.
  ImagePiece(const Request& request, int port, int width, int height);

  /// Tells the pipeline the whole image's extent and geometry.
  void Announce() const { this->Shape(this->Whole); }

  /// What was asked for, with any ghost cells; this piece's share if another port asked.
  Extent Requested() const;

  /// The points that this piece counts in a total. No two pieces own the same point.
  Extent Owned() const;

  /// The smallest extent that holds both of those.
  Extent RequestedAndOwned() const;

  /// Gives the output its geometry.
  Output Shape(const Extent& extent) const;

private:
  Extent Share() const
  {
    return this->Whole.Piece(this->Pass.Piece(), this->Pass.NumberOfPieces());
  }

  const Request& Pass;
  int Port;
  Extent Whole;
  Vector Origin;
  Vector Spacing;
};

/// The name and value of the property that sets the points per axis. Throws InputError.
std::pair<const char*, int> ResolutionFor(int inputs, int resolution, int volumeResolution);

/// Throws InputError if an image that was announced from GridOverInput() cannot hold this model's.
void CheckAxesOfInput(const Request& request, int inputs);

/// A grid over the input image, whose model is not known until it is computed.
/// Throws InputError if the input is empty.
Grid GridOverInput(const Request& request, int resolution, int volumeResolution);

}
