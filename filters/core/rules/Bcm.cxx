#include "core/Error.h"
#include "core/math/RoundNumbers.h"
#include "core/solvers/NumericalRule.h"

#include <array>
#include <memory>

namespace hebbian
{
namespace
{

/// τ dw/dt = <v u (v − θ)> and τθ dθ/dt = <v²> − θ: Bienenstock, Cooper and Munro's rule.
class Bcm final : public NumericalRule
{
public:
  explicit Bcm(const Parameters& given)
    : NumericalRule(given)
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
    const Eigen::Matrix<long double, 3, 3> wide = patterns.cast<long double>();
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

  std::vector<Constant> Constants() const override
  {
    return { { "ThresholdTau", "τθ/τ", this->ThresholdTau } };
  }

  Box Window() const override
  {
    if (this->IsBoxed())
    {
      return this->Bounds;
    }
    double lowest = 0;
    double highest = 0;
    for (const FixedPoint& point : this->IsolatedFixedPoints())
    {
      lowest = std::min(lowest, point.Weights.minCoeff());
      highest = std::max(highest, point.Weights.maxCoeff());
    }
    constexpr double margin = 1.2;
    const double size = std::max(highest, -lowest);
    const double upper =
      RoundUp(margin * (size > 0 ? std::max(highest, size / 4) : this->TypicalWeight()));
    return Box::Cube(this->Inputs, lowest < -1e-6 * size ? -RoundUp(-margin * lowest) : 0, upper);
  }

  // On real data the weights move far faster than the default threshold was chosen for.
  std::vector<std::string> Warnings() const override
  {
    const bool isFromTable = this->Patterns.empty();
    if (!isFromTable || this->ThresholdTau * this->FastestRate() <= 1 ||
      !this->Attractors().empty())
    {
      return {};
    }
    return { Text("ThresholdTau ", this->ThresholdTau, " is too slow for Q's largest eigenvalue, ",
      this->FastestRate(),
      ": no point is stable. Try ThresholdTau = ", RoundDown(0.1 / this->FastestRate()), ".") };
  }

  bool HasThreshold() const override { return true; }
  State StateAt(const Vector& w) const override { return { w, this->AverageDrive(w).Variance }; }
  std::vector<Vector> OwnPatterns() const override { return this->Patterns; }

  State Rate(const State& state, const Drive& drive) const override
  {
    const Vector potentiation = drive.Pattern ? Vector(drive.Variance * *drive.Pattern)
                                              : this->MeanPotentiation(state.Weights);
    return { potentiation - state.Threshold * drive.Hebb,
      (drive.Variance - state.Threshold) / this->ThresholdTau };
  }

private:
  // Selective weights answer a pattern with about 1.
  double TypicalWeight() const override
  {
    return this->FastestRate() > 1e-200 ? 1 / std::sqrt(this->FastestRate()) : 1;
  }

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

}

std::unique_ptr<Rule> MakeBcm(const Parameters& given)
{
  return std::make_unique<Bcm>(given);
}

}
