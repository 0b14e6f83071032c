#include "core/math/Gaussian.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace hebbian
{
namespace
{

TEST(Gaussian, FollowsTheBellCurveFarIntoItsTails)
{
  constexpr int draws = 8000000;
  constexpr int bins = 90;
  constexpr double width = 0.1;
  SplitMix engine(7);
  std::vector<double> numbers(draws);
  DrawGaussians(engine, numbers.data(), numbers.data() + draws);
  std::vector<double> counts(bins);
  for (const double number : numbers)
  {
    const double place = number / width + bins / 2.0;
    ++counts[static_cast<std::size_t>(std::clamp(place, 0.0, bins - 1.0))];
  }

  const auto below = [](int edge)
  {
    return edge % bins == 0 ? static_cast<double>(edge) / bins
                            : std::erfc((bins / 2.0 - edge) * width / std::sqrt(2.0)) / 2;
  };
  double chiSquare = 0;
  for (int bin = 0; bin < bins; ++bin)
  {
    const double expected = draws * (below(bin + 1) - below(bin));
    chiSquare += (counts[bin] - expected) * (counts[bin] - expected) / expected;
  }
  // The 99.9th percentile for 89 degrees of freedom.
  EXPECT_LT(chiSquare, 136);
}

TEST(SplitMix, GivesThePublishedSequence)
{
  // Mixing leaves a seed of zero as it is.
  SplitMix engine(0);
  EXPECT_EQ(engine(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(engine(), 0x6e789e6aa1b965f4U);
}

}
}
