#include "core/math/Gaussian.h"

#include <boost/math/constants/constants.hpp>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/uniform_01.hpp>

#include <array>
#include <cmath>

namespace hebbian
{
namespace
{

// With the tail starting here, this many layers of equal area end exactly at the top of the curve.
constexpr std::size_t ZigguratLayers = 1024;
constexpr double TailStart = 4.038849846109504;
using LayerWidths = std::array<double, ZigguratLayers + 1>;

double Bell(double x)
{
  return std::exp(-x * x / 2);
}

LayerWidths StackLayers()
{
  namespace constants = boost::math::double_constants;
  const double area = TailStart * Bell(TailStart) +
    constants::root_half_pi * std::erfc(TailStart / constants::root_two);
  LayerWidths widths = { area / Bell(TailStart), TailStart };
  for (std::size_t k = 2; k < ZigguratLayers; ++k)
  {
    widths[k] = std::sqrt(-2 * std::log(Bell(widths[k - 1]) + area / widths[k - 1]));
  }
  // Libraries differ in the last digit of exp and log, and a seed's numbers must not.
  for (double& width : widths)
  {
    width = std::round(width * 0x1p28) / 0x1p28;
  }
  return widths;
}

double DrawFromTail(SplitMix engine)
{
  boost::random::exponential_distribution<double> exponential;
  while (true)
  {
    const double excess = exponential(engine) / TailStart;
    if (excess * excess < 2 * exponential(engine))
    {
      return TailStart + excess;
    }
  }
}

bool IsUnderCurve(SplitMix engine, double x, double floor, double ceiling)
{
  return floor + boost::random::uniform_01<double>()(engine) * (ceiling - floor) < Bell(x);
}

}

void DrawGaussians(SplitMix& engine, double* first, const double* last)
{
  static const LayerWidths widths = StackLayers();
  // The rare cases get engines of their own, so that this one can stay in a register.
  SplitMix local = engine;
  while (first != last)
  {
    // The low bits choose the layer, and the high ones a signed place within it.
    const std::uint64_t bits = local();
    const std::size_t layer = bits % ZigguratLayers;
    const double x = (static_cast<double>(bits >> 11U) * 0x1p-52 - 1) * widths[layer];
    const bool isInCore = std::abs(x) < widths[layer + 1];
    if (!isInCore && layer == 0)
    {
      *first++ = std::copysign(DrawFromTail(SplitMix(local())), x);
    }
    else if (isInCore ||
      IsUnderCurve(SplitMix(local()), x, Bell(widths[layer]), Bell(widths[layer + 1])))
    {
      *first++ = x;
    }
  }
  engine = local;
}

}
