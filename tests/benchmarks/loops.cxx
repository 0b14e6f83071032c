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

// Oja's rule by 100 Runge-Kutta steps of 0.1. Gives 1 where w1 ends above w2, and 2 where below.
extern "C" void MapOjaBasins(double q, std::size_t side, int* outcomes)
{
  constexpr std::size_t lanes = 32;
#pragma omp parallel for schedule(static)
  for (std::size_t first = 0; first < side * side; first += lanes)
  {
    std::array<double, lanes> x{};
    std::array<double, lanes> y{};
    const auto place = [&](std::size_t k)
    { return 3.0 * static_cast<double>(k) / static_cast<double>(side - 1) - 1.5; };
    for (std::size_t k = 0; k < lanes; ++k)
    {
      x[k] = place((first + k) % side);
      y[k] = place((first + k) / side);
    }
    const auto rate = [q](double a, double b)
    {
      const double variance = a * (a + q * b) + b * (b + q * a);
      return std::array{ a + q * b - variance * a, b + q * a - variance * b };
    };
    for (int step = 0; step < 100; ++step)
    {
      for (std::size_t k = 0; k < lanes; ++k)
      {
        const auto k1 = rate(x[k], y[k]);
        const auto k2 = rate(x[k] + 0.05 * k1[0], y[k] + 0.05 * k1[1]);
        const auto k3 = rate(x[k] + 0.05 * k2[0], y[k] + 0.05 * k2[1]);
        const auto k4 = rate(x[k] + 0.1 * k3[0], y[k] + 0.1 * k3[1]);
        x[k] += 0.1 / 6 * (k1[0] + 2 * (k2[0] + k3[0]) + k4[0]);
        y[k] += 0.1 / 6 * (k1[1] + 2 * (k2[1] + k3[1]) + k4[1]);
      }
    }
    for (std::size_t k = 0; k < lanes; ++k)
    {
      outcomes[first + k] = x[k] > y[k] ? 1 : 2;
    }
  }
}
