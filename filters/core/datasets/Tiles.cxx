#include "core/datasets/Tiles.h"

namespace hebbian
{
namespace
{

Index SideOfSquare(Index area)
{
  return static_cast<Index>(std::ceil(std::sqrt(area)));
}

// Only the process that holds the table's rows need have its shape.
Index WidthOfPatterns(const Input& table, Index inputs)
{
  const std::optional<hebbian_array> shape = table.FieldData(ShapeArray);
  std::string width;
  if (shape && shape->type == HEBBIAN_REAL && shape->tuples * shape->components == 2)
  {
    const auto* sides = static_cast<const double*>(shape->values);
    const bool fits = sides[0] >= 1 && sides[1] >= 1 && sides[0] == std::floor(sides[0]) &&
      sides[0] * sides[1] == static_cast<double>(inputs);
    width = fits ? std::to_string(std::llround(sides[0])) : "";
  }
  for (const std::string& known : table.Pass.Gather(width))
  {
    if (!known.empty())
    {
      return std::stoll(known);
    }
  }
  return SideOfSquare(inputs);
}

}

Tiles::Tiles(const Input& table, Index inputs, Index neurons)
  : Width(WidthOfPatterns(table, inputs))
  , Height((inputs + this->Width - 1) / this->Width)
  , Across(SideOfSquare(neurons))
  , Down((neurons + this->Across - 1) / this->Across)
  , Gap(1 + std::min(this->Width, this->Height) / 16)
{
}

ImagePiece Tiles::ImageOn(const Request& request, int port) const
{
  const Index width = this->Across * (this->Width + this->Gap) - this->Gap + 1;
  const Index height = this->Down * (this->Height + this->Gap) - this->Gap + 1;
  if (std::max(width, height) > std::numeric_limits<int>::max())
  {
    throw InputError("NumberOfNeurons is too large for an image of their weights.");
  }
  return { request, port, static_cast<int>(width), static_cast<int>(height) };
}

void Tiles::Write(
  const Eigen::Ref<const Eigen::MatrixXd>& weights, const Request& request, int port) const
{
  const ImagePiece image = this->ImageOn(request, port);
  const Output output = image.Shape(image.Requested());
  const Extent cells = image.Requested().Cells();
  const Index wide = this->Width + this->Gap;
  const Index tall = this->Height + this->Gap;
  output.Fill<double>({ HEBBIAN_CELL_DATA, "Weight", HEBBIAN_SCALARS }, cells.Size(),
    [&](Index id)
    {
      const auto [x, up, layer] = cells.IndicesOf(id);
      const Index y = this->Down * tall - this->Gap - 1 - up;
      const Index input = y % tall * this->Width + x % wide;
      const Index neuron = y / tall * this->Across + x / wide;
      const bool isInTile =
        y >= 0 && x % wide < this->Width && input < weights.rows() && neuron < weights.cols();
      return isInTile ? weights(input, neuron) : std::numeric_limits<double>::quiet_NaN();
    });
}

}
