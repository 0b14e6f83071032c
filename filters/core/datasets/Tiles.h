#pragma once

#include "core/datasets/ImagePiece.h"
#include "core/datasets/Input.h"

namespace hebbian
{

/// The field data that gives the width and height of a table's patterns.
inline constexpr const char* ShapeArray = "HebbianPatternShape";

/// An image with a tile for each neuron. Tiles, and the inputs within one, run as words on a page
/// do.
class Tiles
{
public:
  /// A tile has the patterns' own shape if `table` gives one that fits, and is otherwise near
  /// square. Every process must call this.
  Tiles(const Input& table, Index inputs, Index neurons);

  ImagePiece ImageOn(const Request& request, int port) const;

  /// Adds the array Weight, which is NaN between the tiles. It is on the cells, since a view would
  /// blur the values of points into each other.
  void Write(
    const Eigen::Ref<const Eigen::MatrixXd>& weights, const Request& request, int port) const;

private:
  Index Width, Height; ///< of a tile
  Index Across, Down;  ///< counts of tiles
  Index Gap;
};

}
