#include "core/base/Vectorised.h"
#include "core/dynamics/Rule.h"
#include "core/solvers/OjaSolver.h"

namespace hebbian
{
namespace
{

/// τ dw/dt = Qw − α (wᵀQw) w, for one weight or several. The factors are the variance and w. Their
/// order decides the rounding, which seeded runs must keep.
template <class Weights, class First, class Second>
Weights Braked(const Weights& growth, double brake, const First& first, const Second& second)
{
  return growth - brake * first * second;
}

// Weight by weight, so that the loop over points is the one that is vectorised.
HEBBIAN_VECTORISED void OjaFlows(
  const Matrix& q, double alpha, const double* points, Index count, double* __restrict flows)
{
  for (Index k = 0; k < count; ++k)
  {
    const double* w = points + 3 * k;
    const std::array<double, 3> hebb = { RowTimes(q, 0, w), RowTimes(q, 1, w), RowTimes(q, 2, w) };
    const double variance = w[0] * hebb[0] + w[1] * hebb[1] + w[2] * hebb[2];
    for (int i = 0; i < 3; ++i)
    {
      flows[3 * k + i] = Braked(hebb[i], alpha, variance, w[i]);
    }
  }
}

class Oja final : public RuleEquation
{
public:
  explicit Oja(const Parameters& given)
    : RuleEquation(given, false)
    , Alpha(given.Alpha)
  {
  }

  State Rate(const State& state, const Drive& drive) const override
  {
    return { Braked(drive.Hebb, this->Alpha, drive.Variance, state.Weights), 0 };
  }

  void Flows(const double* points, Index count, double* flows) const override
  {
    OjaFlows(this->Q, this->Alpha, points, count, flows);
  }

  // Each step waits for the last, so the terms are grouped to leave little that needs the response.
  State Learn(State state, const Vector* patterns, Index count, double step) const override
  {
    if (this->Inputs == 3)
    {
      return this->RuleEquation::Learn(state, patterns, count, step);
    }
    const double brake = step * this->Alpha;
    Eigen::Array2d w = state.Weights.head<2>();
    for (Index k = 0; k < count; ++k)
    {
      const Eigen::Array2d u = patterns[k].head<2>();
      const Eigen::Array2d products = w * u;
      const Eigen::Array2d v = products + products.reverse();
      w = Braked<Eigen::Array2d>(w + step * u * v, brake, w, v.square());
    }
    return { { w[0], w[1], 0 }, 0 };
  }

private:
  double Alpha;
};

}

Rule MakeOja(const Parameters& given)
{
  Rule rule(std::make_unique<Oja>(given));
  auto solver = std::make_unique<OjaSolver>(*rule.Equation, given.Alpha);
  const double radius = solver->Radius();
  rule.Solution = std::move(solver);
  rule.About.Constants = { { "Alpha", "α", given.Alpha } };
  rule.About.Window = Box::Cube(given.NumberOfInputs, -1.5 * radius, 1.5 * radius);
  rule.About.Scale = radius;
  rule.About.GuideRadius = radius;
  return rule;
}

}
