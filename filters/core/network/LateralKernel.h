#pragma once

#include "core/base/Settings.h"
#include "core/base/Weights.h"

#include <array>
#include <vector>

namespace hebbian
{

void CheckSize(const std::string& property, const Reals<2>& size);

#define HEBBIAN_SHEET_TABLE(ROW)                                                                   \
  ROW(Reals<2>, Size, CheckSize, 128, 128)                                                         \
  ROW(double, ExcitationWidth, CheckPositive, 2)                                                   \
  ROW(double, InhibitionWidth, CheckPositive, 6)                                                   \
  ROW(double, InhibitionStrength, CheckNotNegative, 0.11)

/// The cells of HebbianCortex and their coupling, not yet checked.
struct SheetSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_SHEET_TABLE)
};

/// The coupling K between the cells of a periodic sheet: one Gaussian of their shortest distance
/// less another. Each is applied down the columns and then along the rows, which at the usual
/// widths is quicker than a Fourier transform, and takes any size alike.
class LateralKernel
{
public:
  /// Throws InputError.
  explicit LateralKernel(const SheetSettings& given);

  /// About how many products a cell takes, for each value.
  static double ProductsPerCell(const SheetSettings& given);

  /// One row of K * values. `scratch` is the caller's, so that each thread can keep its own.
  void Apply(const double* values, Index row, double* coupled, std::vector<double>& scratch) const;

private:
  struct Gaussian
  {
    double Height;
    std::array<std::vector<double>, 2> Taps; ///< along each axis, from distance 0 on
  };

  double Peak() const;

  std::array<Index, 2> Size;
  std::array<Gaussian, 2> Terms;
};

}
