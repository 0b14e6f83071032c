#include "core/math/Quadrature.h"

#include "core/math/Spectrum.h"

#include <Eigen/Eigenvalues>

namespace hebbian
{

// Gauss–Hermite quadrature on each axis, from the eigenvectors of the polynomials' recurrence.
PatternList GaussianNodes(const Matrix& q, int inputs, int order)
{
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(
    Eigen::VectorXd::Zero(order), Eigen::VectorXd::LinSpaced(order - 1, 1, order - 1).cwiseSqrt());
  const Eigen::VectorXd places = (solver.eigenvalues() - solver.eigenvalues().reverse()) / 2;
  const Eigen::VectorXd squares = solver.eigenvectors().row(0).cwiseAbs2();
  const Eigen::VectorXd shares = (squares + squares.reverse()) / 2;

  const Matrix mixing = SquareRoot(SpectrumOf(q, AllWeights(inputs)));
  PatternList nodes;
  for (int id = 0; id < std::pow(order, inputs); ++id)
  {
    Vector place = Vector::Zero();
    double share = 1;
    for (int i = 0, rest = id; i < inputs; ++i, rest /= order)
    {
      place[i] = places[rest % order];
      share *= shares[rest % order];
    }
    if (share > 1e-12)
    {
      nodes.Rows.push_back(Apply(mixing, place));
      nodes.Frequencies.push_back(share);
    }
  }
  return nodes;
}

}
