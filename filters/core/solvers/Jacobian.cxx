#include "core/solvers/Jacobian.h"

#include <Eigen/Eigenvalues>

namespace hebbian
{

std::vector<int> MovingAxes(const RuleEquation& rule, WeightSet free)
{
  std::vector<int> axes;
  for (int axis = 0; axis < 4; ++axis)
  {
    if (axis < 3 ? free[axis] : rule.HasThreshold())
    {
      axes.push_back(axis);
    }
  }
  return axes;
}

std::vector<double> GrowthRatesOf(
  const RuleEquation& rule, const Eigen::Matrix4d& jacobian, WeightSet free, double noise)
{
  const std::vector<int> axes = MovingAxes(rule, free);
  std::vector<double> rates(axes.size(), 0.0);
  if (!jacobian.allFinite())
  {
    return rates;
  }
  const Eigen::EigenSolver<Eigen::Matrix4d> solver(jacobian, false);
  // The axes that do not move each add an eigenvalue of zero.
  Eigen::Vector4d values = solver.eigenvalues().real();
  std::sort(
    values.data(), values.data() + 4, [](double a, double b) { return std::abs(a) > std::abs(b); });
  std::transform(values.data(), values.data() + rates.size(), rates.begin(),
    [&](double rate) { return std::abs(rate) <= noise ? 0 : rate; });
  return rates;
}

double StiffnessOf(const Eigen::Matrix4d& jacobian)
{
  if (!jacobian.allFinite())
  {
    return 0;
  }
  const Eigen::EigenSolver<Eigen::Matrix4d> solver(jacobian, false);
  return solver.eigenvalues().real().cwiseAbs().maxCoeff();
}

double StiffnessAtStart(const RuleEquation& rule, const Vector& start)
{
  const Phase phase = PhaseOf(rule.Begin(start));
  Eigen::Matrix4d jacobian = Eigen::Matrix4d::Zero();
  for (const int axis : MovingAxes(rule, AllWeights(rule.Inputs)))
  {
    jacobian.col(axis) = Derivative([&](const Phase& x) { return RateAt(rule, x); }, phase, axis,
      axis < 3 ? Largest(phase.head<3>()) : 1 + std::abs(phase[3]));
  }
  return StiffnessOf(jacobian);
}

}
