#include "core/datasets/Picture.h"

#include "core/base/Error.h"
#include "core/datasets/ImagePiece.h"

namespace hebbian
{
namespace
{

Extent WholeExtentOf(const Input& image)
{
  return Extent(image.Pass.Host.inputs[image.Port].whole.extent);
}

// One process's points, after their extent. Colour counts as the luma of ITU-R BT.601.
std::vector<double> PieceOfPicture(const Input& image)
{
  const std::optional<hebbian_array> pixels = image.PointScalars();
  if (!pixels || pixels->tuples != Extent(pixels->extent).Size())
  {
    return {};
  }
  if (pixels->components > 4)
  {
    throw InputError("Input has ", pixels->components,
      " numbers at each pixel. A grey image has 1 and a coloured one 3, with one more for "
      "opacity.");
  }
  std::vector<double> piece(pixels->extent, pixels->extent + 6);
  for (Index id = 0; id < pixels->tuples; ++id)
  {
    const double* pixel = static_cast<const double*>(pixels->values) + id * pixels->components;
    piece.push_back(
      pixels->components < 3 ? pixel[0] : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]);
  }
  return piece;
}

}

std::array<Index, 2> SidesOf(const Input& image)
{
  const Extent whole = WholeExtentOf(image);
  const std::array<Index, 3> sides = { whole.Length(0), whole.Length(1), whole.Length(2) };
  if (whole.IsEmpty())
  {
    throw InputError("Input is an empty image.");
  }
  if (*std::min_element(sides.begin(), sides.end()) > 1)
  {
    throw InputError("Input is a 3-D image of ", sides[0], " by ", sides[1], " by ", sides[2],
      " points, but patches need a 2-D one. Take one layer with Extract Subset, such as VOI = ",
      whole.First(0), ", ", whole.Last(0), ", ", whole.First(1), ", ", whole.Last(1), ", ",
      whole.First(2), ", ", whole.First(2), ".");
  }
  return { sides[2] > 1 && sides[0] == 1 ? sides[1] : sides[0],
    sides[2] > 1 ? sides[2] : sides[1] };
}

Eigen::MatrixXd BrightnessOf(const Input& image)
{
  const auto [width, height] = SidesOf(image);
  const Extent whole = WholeExtentOf(image);
  const std::vector<double> mine = PieceOfPicture(image);
  Eigen::MatrixXd brightness = Eigen::MatrixXd::Constant(width, height, std::nan(""));
  bool isFound = false;
  for (const std::string& bytes :
    image.Pass.Gather({ reinterpret_cast<const char*>(mine.data()), mine.size() * sizeof(double) }))
  {
    std::vector<double> piece(bytes.size() / sizeof(double));
    bytes.copy(reinterpret_cast<char*>(piece.data()), bytes.size());
    Extent part;
    std::copy_n(piece.begin(), piece.empty() ? 0 : 6, part.Ends.begin());
    for (Index id = 0; id < part.Size(); ++id)
    {
      const auto [i, j, k] = part.IndicesOf(id);
      if (whole.Has(0, i) && whole.Has(1, j) && whole.Has(2, k))
      {
        const Index row = (k - whole.First(2)) * whole.Length(1) + j - whole.First(1);
        brightness(row * whole.Length(0) + i - whole.First(0)) = piece[6 + id];
        isFound = true;
      }
    }
  }
  if (!isFound)
  {
    throw InputError("Input has no numbers at its points. If they are on its cells, apply Cell "
                     "Data to Point Data first.");
  }
  return brightness;
}

}
