#include "core/solvers/NumericalStability.h"

#include "core/solvers/Integrator.h"

namespace hebbian
{
namespace
{

bool IsDrawnIn(const RuleEquation& rule, const State& start, const Vector& w)
{
  constexpr Index mostSteps = 1000;
  Integrator integrator(rule, start, 1, Integrator::ForLimit);
  const double first = (start.Weights - w).norm();
  double distance = first;
  while (distance > 0.6 * first && distance < 4 * first && !integrator.IsAtRest() &&
    integrator.Steps() < mostSteps && integrator.Advance())
  {
    distance = (integrator.Current().Weights - w).norm();
  }
  return distance <= 0.6 * first;
}

// Whether a point that its growth rates leave undecided attracts all the same, as for -w³.
bool DrawsInAllRound(const RuleEquation& rule, const Vector& w, double scale)
{
  const double radius = 0.05 * std::max(Largest(w), scale);
  const Grid ring = { Box::Cube(rule.Inputs, -radius, radius), rule.Inputs, 3 };
  for (Index id = 0; id < static_cast<Index>(ring.Size()); ++id)
  {
    if (!IsDrawnIn(rule, rule.Begin(w + ring.Point(id)), w))
    {
      return false;
    }
  }
  return true;
}

}

FixedPoint ClassifyNumerically(
  const RuleEquation& rule, const Vector& w, double scale, bool isIsolated)
{
  const Vector drift = rule.Drift(w);
  // Slopes that vanish at the point itself are judged against those a little way off.
  const double reach = 0.1 * std::max(Largest(w), 0.1 * scale);
  double typical = 0;
  for (int i = 0; i < rule.Inputs; ++i)
  {
    typical = std::max(typical, Largest(rule.Drift(w + reach * Vector::Unit(i)) - drift) / reach);
  }
  WeightSet free;
  for (int i = 0; i < rule.Inputs; ++i)
  {
    free[i] =
      std::abs(drift[i]) <= 1e-12 * typical * reach || !rule.Bounds.IsLeaving(i, w[i], drift[i]);
  }
  const Eigen::Matrix4d jacobian =
    JacobianAt(rule, PhaseOf(rule.StateAt(w)), free, std::max(Largest(w), 1e-3 * scale));
  FixedPoint point = Classified(
    w, GrowthRatesOf(rule, jacobian, free, SlopeNoise * typical), free != AllWeights(rule.Inputs));
  if (isIsolated && point.Kind == Stability::Neutral && DrawsInAllRound(rule, w, scale))
  {
    point.Kind = Stability::Stable;
  }
  return point;
}

}
