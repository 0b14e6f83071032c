#include "core/base/Vectorised.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace hebbian
{
namespace
{

void SubtractSquares(const std::vector<double>& factors, std::vector<double>& sums)
{
  for (std::size_t k = 0; k < factors.size(); ++k)
  {
    sums[k] -= factors[k] * factors[k];
  }
}

TEST(VectorisedTest, RoundsEachProductBeforeItIsAdded)
{
  // The square is 1 + 2^-29 + 2^-60, whose last term only a fused operation would keep.
  const std::vector<double> factors(67, 1 + std::ldexp(1.0, -30));
  std::vector<double> sums(factors.size(), 2 + std::ldexp(1.0, -28));
  Vectorised<SubtractSquares>(factors, sums);
  Vectorised<SubtractSquares, Vectors::Avx512>(factors, sums);
  EXPECT_EQ(sums, std::vector<double>(factors.size(), 0.0));
}

#if defined(HEBBIAN_CHOOSES_VECTORS) && !defined(__clang__)
TEST(VectorisedTest, FindsTheVectorsThatTheCompilersLibraryFinds)
{
  EXPECT_EQ(WidestVectors() >= Vectors::Avx2, __builtin_cpu_supports("avx2") != 0);
  EXPECT_EQ(WidestVectors() == Vectors::Avx512, __builtin_cpu_supports("avx512f") != 0);
}
#endif

}
}
