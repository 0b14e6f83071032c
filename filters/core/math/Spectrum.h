#pragma once

#include "core/base/Weights.h"

#include <bitset>
#include <vector>

namespace hebbian
{

/// A set of weights, one bit each.
using WeightSet = std::bitset<3>;

inline WeightSet AllWeights(int inputs)
{
  return inputs == 3 ? 0b111 : 0b011;
}

/// One eigenspace of a symmetric matrix.
struct Mode
{
  double Rate = 0; ///< the eigenvalue
  double Gap = 0;  ///< Rate less the largest eigenvalue, accurate however small it is
  int Dimension = 1;
  Matrix Projector = Matrix::Zero();
  bool IsExact = false; ///< whether projecting can be trusted to the last bit

  /// The part of w in this eigenspace; zero where that is no more than rounding error.
  Vector PartOf(const Vector& w) const;

  /// Orthonormal eigenvectors, each with its first nonzero component positive.
  std::vector<Vector> Basis() const;
};

/// The distinct eigenspaces, largest eigenvalue first.
using Spectrum = std::vector<Mode>;

/// The projector onto changes of the given weights; onto those that sum to zero if `keepSum`.
Matrix ProjectorOnto(WeightSet weights, bool keepSum);

/// The spectrum of q within the range of ProjectorOnto(weights, keepSum).
Spectrum SpectrumOf(const Matrix& q, WeightSet weights, bool keepSum = false);

/// Each eigenvalue as often as it occurs.
std::vector<double> Eigenvalues(const Spectrum& spectrum);

/// The size of the eigenvalue that is farthest from zero.
inline double LargestRate(const Spectrum& spectrum)
{
  return std::max(spectrum.front().Rate, -spectrum.back().Rate);
}

/// The symmetric square root of a positive semidefinite matrix.
Matrix SquareRoot(const Spectrum& spectrum);

}
