#include "core/base/Wide.h"
#include "core/dynamics/Rule.h"
#include "core/math/RoundNumbers.h"
#include "core/solvers/NumericalSolver.h"

namespace hebbian
{
namespace
{

/// τ dw/dt = <v u (v − θ)> and τθ dθ/dt = <v²> − θ: Bienenstock, Cooper and Munro's rule.
class Bcm final : public RuleEquation
{
public:
  explicit Bcm(const Parameters& given)
    : RuleEquation(given, given.ClipToBounds)
    , ThresholdTau(given.ThresholdTau)
  {
    if (!given.ThirdMoments.empty())
    {
      for (std::size_t i = 0; i < 3; ++i)
      {
        this->Moments[i] = Matrix::Map(&given.ThirdMoments[9 * i]);
      }
      return;
    }
    if (this->Modes.back().Rate < 0)
    {
      throw InputError(SourceOfQ(given),
        " gives a Q that is not positive semidefinite. BCM learns from patterns, and no patterns "
        "have such correlations.");
    }
    const Matrix patterns = std::sqrt(this->Inputs) * SquareRoot(this->Modes);
    // Summing in extra precision hides the order of the patterns, which keeps the model symmetric.
    const Eigen::Matrix<Wide, 3, 3> wide = patterns.cast<Wide>();
    for (int i = 0; i < 3; ++i)
    {
      this->Moments[i] =
        (wide * wide.row(i).asDiagonal() * wide.transpose()).cast<double>() / this->Inputs;
    }
    for (int k = 0; k < this->Inputs; ++k)
    {
      this->Patterns.emplace_back(patterns.col(k));
    }
  }

  bool HasThreshold() const override { return true; }
  State StateAt(const Vector& w) const override { return { w, this->AverageDrive(w).Variance }; }
  const std::vector<Vector>& OwnPatterns() const { return this->Patterns; }

  State Rate(const State& state, const Drive& drive) const override
  {
    const Vector potentiation = drive.Pattern ? Vector(drive.Variance * *drive.Pattern)
                                              : this->MeanPotentiation(state.Weights);
    return { potentiation - state.Threshold * drive.Hebb,
      (drive.Variance - state.Threshold) / this->ThresholdTau };
  }

private:
  // <v² u>
  Vector MeanPotentiation(const Vector& w) const
  {
    Matrix halfway = Matrix::Zero();
    for (int i = 0; i < this->Inputs; ++i)
    {
      halfway.row(i) = Apply(this->Moments[i], w);
    }
    return Apply(halfway, w);
  }

  double ThresholdTau;
  std::array<Matrix, 3> Moments; ///< <ui uj uk>
  std::vector<Vector> Patterns;
};

Box WindowRound(const std::vector<FixedPoint>& points, int inputs, double typicalWeight)
{
  double lowest = 0;
  double highest = 0;
  for (const FixedPoint& point : points)
  {
    lowest = std::min(lowest, point.Weights.minCoeff());
    highest = std::max(highest, point.Weights.maxCoeff());
  }
  constexpr double margin = 1.2;
  const double size = std::max(highest, -lowest);
  const double upper = RoundUp(margin * (size > 0 ? std::max(highest, size / 4) : typicalWeight));
  return Box::Cube(inputs, lowest < -1e-6 * size ? -RoundUp(-margin * lowest) : 0, upper);
}

}

Rule MakeBcm(const Parameters& given)
{
  Rule rule(std::make_unique<Bcm>(given));
  const auto& equation = static_cast<const Bcm&>(*rule.Equation);
  const double rate = equation.FastestRate();
  Description& about = rule.About;
  about.Constants = { { "ThresholdTau", "τθ/τ", given.ThresholdTau } };
  about.OwnPatterns = equation.OwnPatterns();
  // Selective weights answer a pattern with about 1.
  about.TypicalWeight = rate > 1e-200 ? 1 / std::sqrt(rate) : 1;

  auto solver = std::make_unique<NumericalSolver>(equation, about.TypicalWeight);
  if (given.AutomaticWindow && !equation.IsBoxed())
  {
    about.Window = WindowRound(solver->IsolatedFixedPoints(), equation.Inputs, about.TypicalWeight);
  }
  // On real data the weights move far faster than the default threshold was chosen for.
  if (about.OwnPatterns.empty() && given.ThresholdTau * rate > 1 && solver->Attractors().empty())
  {
    about.Warnings = { Text("ThresholdTau ", given.ThresholdTau,
      " is too slow for Q's largest eigenvalue, ", rate,
      ": no point is stable. Try ThresholdTau = ", RoundDown(0.1 / rate), ".") };
  }
  rule.Solution = std::move(solver);
  return rule;
}

}
