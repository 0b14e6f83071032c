#include "core/solvers/GrazingPoint.h"

#include <Eigen/Eigenvalues>

namespace hebbian
{

// Near the point the clipped flow looks the same at every scale, so paths leave or arrive along
// rays. A ray is an eigenvector of the Jacobian with some of the touching weights held. It must
// lie in bounds, and the flow along it must keep the held weights on their walls.
double GrowthInBounds(const RuleEquation& rule, const Eigen::Matrix4d& jacobian, WeightSet free,
  const Phase& inward, double noise)
{
  // The axes that do not move get a rate that no ray can have.
  const double size = jacobian.norm();
  double fastest = -Infinity;
  bool mayCircle = false;
  for (unsigned long subset = 0; subset < 8; ++subset)
  {
    const WeightSet held(subset);
    const Phase isHeld(held[0], held[1], held[2], 0);
    if ((isHeld.array() > inward.array().abs()).any())
    {
      continue;
    }
    Phase moves = Phase::Zero();
    for (const int axis : MovingAxes(rule, free & ~held))
    {
      moves[axis] = 1;
    }
    Eigen::Matrix4d onFace = moves.asDiagonal() * jacobian * moves.asDiagonal();
    onFace.diagonal() -= 3 * size * (Phase::Ones() - moves);
    const Eigen::EigenSolver<Eigen::Matrix4d> modes(onFace);
    const auto isRay = [&](const Phase& direction)
    {
      return inward.cwiseProduct(direction).minCoeff() >= -SlopeNoise &&
        inward.cwiseProduct(isHeld).cwiseProduct(jacobian * direction).maxCoeff() <= noise;
    };
    const auto turning = (modes.eigenvalues().imag().array() != 0).count();
    mayCircle |= turning == 4;
    for (int k = 0; k < 4; ++k)
    {
      const std::complex<double> rate = modes.eigenvalues()[k];
      const Phase direction = modes.eigenvectors().col(k).real();
      if (rate.imag() == 0 && rate.real() > -2 * size && (isRay(direction) || isRay(-direction)))
      {
        fastest = std::max(fastest, rate.real());
        // Paths may wind round this ray for ever, and grow as they do.
        mayCircle |= turning > 0;
      }
    }
  }
  return fastest > noise || (fastest < -noise && std::isfinite(fastest) && !mayCircle) ? fastest
                                                                                       : 0;
}

}
