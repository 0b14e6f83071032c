#include "core/network/LateralKernel.h"

#include "core/base/Vectorised.h"
#include "core/math/RoundNumbers.h"

#include <boost/math/constants/constants.hpp>

namespace hebbian
{
namespace
{

// Past five widths lies less than a millionth of a Gaussian, well below a step's tolerance.
Index ReachOf(double width, double period)
{
  return static_cast<Index>(std::min(5 * width + 1, period / 2));
}

// Each tap serves the cells on both sides, which at distance 0 and half way round are one cell.
std::vector<double> TapsOf(double width, double period)
{
  std::vector<double> taps(ReachOf(width, period) + 1);
  for (std::size_t k = 0; k < taps.size(); ++k)
  {
    const auto distance = static_cast<double>(k);
    taps[k] =
      std::exp(-0.5 * std::pow(distance / width, 2)) / (k == 0 || 2 * distance == period ? 2 : 1);
  }
  return taps;
}

Eigen::VectorXd TransformOf(const std::vector<double>& taps, Index period)
{
  const double turn = boost::math::double_constants::two_pi / static_cast<double>(period);
  Eigen::VectorXd transform = Eigen::VectorXd::Zero(period / 2 + 1);
  for (Index wave = 0; wave < transform.size(); ++wave)
  {
    for (Index k = 0; k < static_cast<Index>(taps.size()); ++k)
    {
      transform[wave] += 2 * taps[k] * std::cos(turn * static_cast<double>(wave * k % period));
    }
  }
  return transform;
}

// Four taps in a pass spare most of the stores, and leave a loop that any compiler vectorises.
struct FourTaps
{
  Reals<4> Heights;
  std::array<const double*, 4> After, Before;
};

void AddFourTaps(FourTaps taps, Index count, double* __restrict sums)
{
  for (Index i = 0; i < count; ++i)
  {
    const auto term = [&](int k)
    { return taps.Heights[k] * (taps.After[k][i] + taps.Before[k][i]); };
    sums[i] += (term(0) + term(1)) + (term(2) + term(3));
  }
}

// Adds factor Σ taps[k] (line(k) + line(−k)).
template <class Line>
void AddFiltered(
  const std::vector<double>& taps, double factor, const Line& line, Index count, double* sums)
{
  const auto reach = static_cast<Index>(taps.size()) - 1;
  for (Index first = 0; first <= reach; first += 4)
  {
    FourTaps four = {};
    for (int k = 0; k < 4; ++k)
    {
      const Index distance = std::min(first + k, reach);
      four.Heights[k] = first + k <= reach ? factor * taps[distance] : 0;
      four.After[k] = line(distance);
      four.Before[k] = line(-distance);
    }
    Vectorised<AddFourTaps, Vectors::Avx512>(four, count, sums);
  }
}

}

void CheckSize(const std::string& property, const Reals<2>& size)
{
  for (const double side : size)
  {
    if (!(side >= 1 && side <= std::numeric_limits<int>::max() && side == std::floor(side)))
    {
      throw InputError(property, " must be two whole numbers of cells, each at least 1, but it is ",
        Listed(size), ".");
    }
  }
}

double LateralKernel::ProductsPerCell(const SheetSettings& given)
{
  Index taps = 0;
  for (const double period : given.Size)
  {
    taps += ReachOf(given.ExcitationWidth, period) + ReachOf(given.InhibitionWidth, period) + 2;
  }
  return static_cast<double>(taps);
}

LateralKernel::LateralKernel(const SheetSettings& given)
  : Size{ static_cast<Index>(given.Size[0]), static_cast<Index>(given.Size[1]) }
{
  const auto term = [&](double height, double width) {
    return Gaussian{ height, { TapsOf(width, given.Size[0]), TapsOf(width, given.Size[1]) } };
  };
  this->Terms = { term(1, given.ExcitationWidth),
    term(-given.InhibitionStrength, given.InhibitionWidth) };
  const double peak = this->Peak();
  if (!(peak > 1e-6))
  {
    // The transform's mean is K(0) = 1 − s, so any s below 1 leaves it a positive peak.
    const double ratio = std::min(given.ExcitationWidth / given.InhibitionWidth, 0.9);
    throw InputError("InhibitionStrength ", given.InhibitionStrength,
      " outweighs the excitation at every period that fits in Size, so no pattern can grow. Try "
      "InhibitionStrength = ",
      RoundDown(ratio * ratio), ".");
  }
  for (Gaussian& gaussian : this->Terms)
  {
    gaussian.Height /= peak;
  }
}

double LateralKernel::Peak() const
{
  Eigen::MatrixXd transform = Eigen::MatrixXd::Zero(this->Size[0] / 2 + 1, this->Size[1] / 2 + 1);
  for (const Gaussian& gaussian : this->Terms)
  {
    transform += gaussian.Height * TransformOf(gaussian.Taps[0], this->Size[0]) *
      TransformOf(gaussian.Taps[1], this->Size[1]).transpose();
  }
  return transform.maxCoeff();
}

void LateralKernel::Apply(
  const double* values, Index row, double* coupled, std::vector<double>& scratch) const
{
  const Index width = this->Size[0];
  const Index height = this->Size[1];
  const auto rowAt = [&](Index k) {
    return values + width * (row + k + (row + k < 0 ? height : (row + k < height ? 0 : -height)));
  };
  // There is room on both sides for the ends to wrap round.
  scratch.resize(2 * width);
  double* blurred = &scratch[width / 2];
  std::fill_n(coupled, width, 0.0);
  for (const auto& [factor, taps] : this->Terms)
  {
    std::fill_n(blurred, width, 0.0);
    AddFiltered(taps[1], 1, rowAt, width, blurred);
    const auto reach = static_cast<Index>(taps[0].size()) - 1;
    std::copy_n(blurred, reach, blurred + width);
    std::copy_n(blurred + width - reach, reach, blurred - reach);
    AddFiltered(
      taps[0], factor, [&](Index k) { return blurred + k; }, width, coupled);
  }
}

}
