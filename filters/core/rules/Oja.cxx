#include "core/dynamics/Rule.h"
#include "core/solvers/OjaSolver.h"

namespace hebbian
{
namespace
{

/// τ dw/dt = Qw − α (wᵀQw) w.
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
    return { Braked(drive.Hebb, this->Alpha, state.Weights, drive.Variance), 0 };
  }

  // With no bounds to apply, this inlines to a few multiplications.
  void Flows(const double* points, Index count, double* flows) const override
  {
    for (Index k = 0; k < count; ++k)
    {
      const Vector w = Vector::Map(points + 3 * k);
      Vector::Map(flows + 3 * k) = this->Rate({ w, 0 }, this->AverageDrive(w)).Weights;
    }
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
  template <class Weights, class Variance>
  static Weights Braked(
    const Weights& growth, double brake, const Weights& w, const Variance& variance)
  {
    return growth - brake * w * variance;
  }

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
