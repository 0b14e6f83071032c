// The usual way to map the bounded rule's basins: 100 clipped Euler steps from every pixel.
// It is written so that the compiler keeps a block of pixels in vector registers.
#include <array>
#include <cstddef>

namespace
{

constexpr std::size_t Block = 16;

double Clipped(double weight)
{
  const double raised = weight > 0 ? weight : 0;
  return raised < 1 ? raised : 1;
}

}

/// `side` is a multiple of 16. Outcomes are numbered as HebbianOutcome is.
extern "C" void MapBasins(double q, std::size_t side, int* outcomes)
{
  const double spacing = 1 / static_cast<double>(side - 1);
#pragma omp parallel for
  for (std::size_t first = 0; first < side * side; first += Block)
  {
    const std::size_t row = first / side;
    std::array<double, Block> w1{};
    std::array<double, Block> w2{};
    for (std::size_t k = 0; k < Block; ++k)
    {
      w1[k] = static_cast<double>(first % side + k) * spacing;
      w2[k] = static_cast<double>(row) * spacing;
    }
    for (int step = 0; step < 100; ++step)
    {
#pragma omp simd
      for (std::size_t k = 0; k < Block; ++k)
      {
        const double next = Clipped(1.1 * w1[k] + 0.1 * q * w2[k]);
        w2[k] = Clipped(1.1 * w2[k] + 0.1 * q * w1[k]);
        w1[k] = next;
      }
    }
    for (std::size_t k = 0; k < Block; ++k)
    {
      const bool isOver = (w1[k] < 0.01 || w1[k] > 0.99) && (w2[k] < 0.01 || w2[k] > 0.99);
      const int corner = w1[k] > 0.5 ? (w2[k] > 0.5 ? 1 : 3) : (w2[k] > 0.5 ? 2 : 0);
      outcomes[first + k] = isOver ? corner : 0;
    }
  }
}
