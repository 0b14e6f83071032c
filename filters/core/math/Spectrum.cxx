#include "core/math/Spectrum.h"

#include "core/base/Wide.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace hebbian
{
namespace
{

using WideMatrix = Eigen::Matrix<Wide, Eigen::Dynamic, Eigen::Dynamic, 0, 3, 3>;

// Equal variances and equal covariances: the mean, and the differences from it.
Spectrum UniformSpectrum(double variance, double covariance, WeightSet weights, bool keepSum)
{
  const int count = static_cast<int>(weights.count());
  const Matrix all = ProjectorOnto(weights, false);
  if (!keepSum && (count == 1 || covariance == 0))
  {
    return { { variance, 0, count, all, true } };
  }
  Mode differences{ variance - covariance, 0, count - 1, ProjectorOnto(weights, true), count == 2 };
  if (keepSum)
  {
    return { differences };
  }
  const Matrix average = all.diagonal() * all.diagonal().transpose() / count;
  Mode mean{ variance + (count - 1) * covariance, 0, 1, average, count == 2 };
  (covariance > 0 ? differences : mean).Gap = -count * std::abs(covariance);
  return covariance > 0 ? Spectrum{ mean, differences } : Spectrum{ differences, mean };
}

// Orthonormal columns that span the range of ProjectorOnto().
WideMatrix SubspaceBasis(const std::vector<int>& members, bool keepSum)
{
  const int size = static_cast<int>(members.size()) - (keepSum ? 1 : 0);
  WideMatrix basis = WideMatrix::Zero(3, size);
  for (int column = 0; column < size; ++column)
  {
    basis(members[column], column) = 1;
    if (keepSum)
    {
      for (int earlier = 0; earlier < column; ++earlier)
      {
        basis(members[earlier], column) = 1;
      }
      basis(members[column + 1], column) = -(column + 1);
      basis.col(column).normalize();
    }
  }
  return basis;
}

Spectrum GeneralSpectrum(const Matrix& q, const std::vector<int>& members, bool keepSum)
{
  // Taking out the smallest variance first keeps tiny gaps between eigenvalues accurate.
  double shift = q(members[0], members[0]);
  for (const int i : members)
  {
    shift = std::abs(q(i, i)) < std::abs(shift) ? q(i, i) : shift;
  }
  const WideMatrix basis = SubspaceBasis(members, keepSum);
  const WideMatrix shifted = q.cast<Wide>() - Wide(shift) * WideMatrix::Identity(3, 3);
  const Eigen::SelfAdjointEigenSolver<WideMatrix> solver(
    WideMatrix(basis.transpose().lazyProduct(WideMatrix(shifted.lazyProduct(basis)))));
  const auto& values = solver.eigenvalues();
  const Wide top = values[values.size() - 1];

  Spectrum spectrum;
  for (Eigen::Index k = values.size() - 1; k >= 0; --k)
  {
    Eigen::Matrix<Wide, 3, 1> wide = basis.lazyProduct(solver.eigenvectors().col(k));
    wide = (wide.array().abs() < 16 * std::numeric_limits<Wide>::epsilon()).select(Wide(0), wide);
    const Matrix projector = (wide * wide.transpose()).cast<double>();
    // Q's entries are rounded, so it knows its eigenvalues no better than this.
    const Vector size = wide.cast<double>().cwiseAbs();
    const double noise = 4 * Epsilon * size.dot(q.cwiseAbs() * size);
    const double gapNoise = 4 * Epsilon * size.dot(shifted.cast<double>().cwiseAbs() * size);

    auto rate = static_cast<double>(shift + values[k]);
    rate = std::abs(rate) <= noise ? 0 : rate;
    const auto gap = static_cast<double>(values[k] - top);
    if (!spectrum.empty() &&
      (spectrum.back().Gap - gap <= gapNoise || (rate == 0 && spectrum.back().Rate == 0)))
    {
      spectrum.back().Projector += projector;
      ++spectrum.back().Dimension;
    }
    else
    {
      spectrum.push_back({ rate, gap, 1, projector, false });
    }
  }
  return spectrum;
}

}

Vector Mode::PartOf(const Vector& w) const
{
  Vector part = Apply(this->Projector, w);
  if (!this->IsExact)
  {
    const Vector noise = 2 * Epsilon * (this->Projector.cwiseAbs() * w.cwiseAbs());
    if ((part.cwiseAbs().array() <= noise.array()).all())
    {
      part.setZero();
    }
  }
  return part;
}

std::vector<Vector> Mode::Basis() const
{
  std::vector<Vector> basis;
  Matrix remaining = this->Projector;
  for (int k = 0; k < this->Dimension; ++k)
  {
    Eigen::Index longest = 0;
    remaining.diagonal().maxCoeff(&longest);
    Vector direction = remaining.col(longest).normalized();
    direction = (direction.array().abs() < 4 * Epsilon).select(0, direction);
    const double* first =
      std::find_if(direction.data(), direction.data() + 2, [](double x) { return x != 0; });
    basis.emplace_back(*first < 0 ? Vector(Vector::Zero() - direction) : direction);
    remaining -= direction * direction.transpose();
  }
  return basis;
}

Matrix ProjectorOnto(WeightSet weights, bool keepSum)
{
  const Vector members(weights[0] ? 1 : 0, weights[1] ? 1 : 0, weights[2] ? 1 : 0);
  Matrix projector = members.asDiagonal();
  if (keepSum && weights.any())
  {
    const double count = members.sum();
    projector = (count * projector - members * members.transpose()) / count;
  }
  return projector;
}

Spectrum SpectrumOf(const Matrix& q, WeightSet weights, bool keepSum)
{
  std::vector<int> members;
  for (int i = 0; i < 3; ++i)
  {
    if (weights[i])
    {
      members.push_back(i);
    }
  }
  if (members.size() <= (keepSum ? 1U : 0U))
  {
    return {};
  }
  const double variance = q(members.front(), members.front());
  const double covariance = q(members.front(), members.back());
  bool isUniform = true;
  for (const int i : members)
  {
    for (const int j : members)
    {
      isUniform &= q(i, j) == (i == j ? variance : covariance);
    }
  }
  return isUniform ? UniformSpectrum(variance, covariance, weights, keepSum)
                   : GeneralSpectrum(q, members, keepSum);
}

std::vector<double> Eigenvalues(const Spectrum& spectrum)
{
  std::vector<double> values;
  for (const Mode& mode : spectrum)
  {
    values.insert(values.end(), mode.Dimension, mode.Rate);
  }
  return values;
}

Matrix SquareRoot(const Spectrum& spectrum)
{
  Matrix root = Matrix::Zero();
  for (const Mode& mode : spectrum)
  {
    root += std::sqrt(mode.Rate) * mode.Projector;
  }
  return root;
}

}
