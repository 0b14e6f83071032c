#include "core/base/Wide.h"
#include "core/dynamics/Rule.h"
#include "core/equation/SymbolicMatrix.h"
#include "core/math/LongVectors.h"
#include "core/math/RoundNumbers.h"
#include "core/rules/LayerRule.h"
#include "core/solvers/NumericalSolver.h"

namespace hebbian
{
namespace
{

///@{
/// τ dw/dt = <u v²> − θ <u v> and τθ dθ/dt = <v²> − θ: Bienenstock, Cooper and Munro's rule.
template <class Weights, class Number>
Weights BcmRate(const Weights& potentiation, const Number& threshold, const Weights& hebb)
{
  return potentiation - threshold * hebb;
}

template <class Number>
Number SlidingRate(const Number& variance, const Number& threshold, const Number& thresholdTau)
{
  return (variance - threshold) / thresholdTau;
}
///@}

class Bcm final : public RuleEquation
{
public:
  explicit Bcm(const Parameters& given)
    : RuleEquation(given, given.ClipToBounds)
    , ThresholdTau(given.ThresholdTau)
  {
    this->OwnVariables = { { "theta" } };
    if (!given.ThirdMoments.empty())
    {
      for (std::size_t i = 0; i < 3; ++i)
      {
        this->Moments[i] = Matrix::Map(&given.ThirdMoments[9 * i]);
      }
      return;
    }
    RequirePatterns(given, *this, "BCM");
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

  State StateAt(const Vector& w) const override
  {
    return { w, StateVector::Constant(1, this->AverageDrive(w).Variance) };
  }
  const std::vector<Vector>& OwnPatterns() const { return this->Patterns; }

  State Rate(const State& state, const Drive& drive) const override
  {
    const double threshold = state.Variables[0];
    State rate;
    for (int i = 0; i < this->Inputs; ++i)
    {
      const double potentiation = drive.Pattern ? (*drive.Pattern)[i] * drive.Variance
                                                : this->MeanPotentiation(state.Weights, i);
      rate.Weights[i] = BcmRate(potentiation, threshold, drive.Hebb[i]);
    }
    rate.Variables.setConstant(1, SlidingRate(drive.Variance, threshold, this->ThresholdTau));
    return rate;
  }

  Symbols Write(const SymbolicState& state) const override
  {
    const SymbolicDrive drive = this->AverageDrive(state);
    const Symbol threshold = state.Variables[0];
    const SymbolicVector potentiation = this->Potentiation(state);
    Symbols rates = this->ForEachWeight(
      [&](int i) { return BcmRate(potentiation[i], threshold, drive.Hebb[i]); });
    rates.push_back(
      SlidingRate(drive.Variance, threshold, state.Parameter("ThresholdTau", this->ThresholdTau)));
    return rates;
  }

private:
  // If the correlation is a symbol, so are the patterns: the columns of the root of Q, times √N.
  SymbolicVector Potentiation(const SymbolicState& state) const
  {
    const SymbolicVector& w = state.Weights;
    const auto q = state.Parameters.find("Correlation");
    if (q == state.Parameters.end())
    {
      return { this->MeanPotentiation(w, 0), this->MeanPotentiation(w, 1),
        this->MeanPotentiation(w, 2) };
    }
    const SymbolicMatrix root = SquareRoot(WithCorrelation(this->Q, q->second), this->Inputs);
    SymbolicVector squares = Apply(root, w);
    for (Symbol& response : squares)
    {
      response = std::sqrt(this->Inputs) * response.Apply(Operation::Power, response.Number(2).Id);
    }
    return Apply(root, squares);
  }

  // <v² ui>, summed in an order that exchanging two inputs does not change.
  template <class Weights>
  std::decay_t<decltype(std::declval<const Weights&>()[0])> MeanPotentiation(
    const Weights& w, int i) const
  {
    const auto term = [&](int j) { return RowTimes(this->Moments[i], j, w) * w[j]; };
    const auto other = term(i == 0 ? 1 : 0);
    return term(i) + (this->Inputs == 3 ? other + term(i == 2 ? 1 : 2) : other);
  }

  double ThresholdTau;
  std::array<Matrix, 3> Moments; ///< <ui uj uk>
  std::vector<Vector> Patterns;
};

Box WindowRound(const std::vector<Vector>& points, int inputs, double typicalWeight)
{
  double lowest = 0;
  double highest = 0;
  for (const Vector& point : points)
  {
    lowest = std::min(lowest, point.minCoeff());
    highest = std::max(highest, point.maxCoeff());
  }
  constexpr double margin = 1.2;
  const double size = std::max(highest, -lowest);
  const double upper = RoundUp(margin * (size > 0 ? std::max(highest, size / 4) : typicalWeight));
  return Box::Cube(inputs, lowest < -1e-6 * size ? -RoundUp(-margin * lowest) : 0, upper);
}

std::string TooSlow(
  double thresholdTau, double rate, const char* consequence, const char* cure = "")
{
  return Text("ThresholdTau ", thresholdTau, " is too slow for Q's largest eigenvalue, ", rate,
    ": ", consequence, ". Try ", cure, "ThresholdTau = ", RoundDown(0.1 / rate), ".");
}

class BcmLayer final : public LayerRule
{
public:
  explicit BcmLayer(const Parameters& given)
    : LayerRule(Constraint::Clipping(given.ClipToBounds, given.WeightBounds))
    , ThresholdTau(given.ThresholdTau)
  {
    this->ReadsPatterns = true;
    this->Variables = { { "Theta" } };
    this->Reads = { "ThresholdTau" };
  }

  Layer Begin(const Layer& w, const Environment& seen) const override
  {
    Layer state(w.rows() + 1, w.cols());
    state << w, w.cwiseProduct(seen.Q * w).colwise().sum();
    return state;
  }

  Layer Rate(const Layer& state, const Environment& seen, double) const override
  {
    const Index inputs = seen.Q.rows();
    Layer rate(state.rows(), state.cols());
    for (Index j = 0; j < state.cols(); ++j)
    {
      const auto w = state.col(j).head(inputs);
      Eigen::VectorXd potentiation = Eigen::VectorXd::Zero(inputs);
      for (Index k = 0; k < seen.Patterns.cols(); ++k)
      {
        const double* u = seen.Patterns.col(k).data();
        FetchAhead(
          seen.Patterns.col(std::min<Index>(k + 4, seen.Patterns.cols() - 1)).data(), inputs);
        const double v = DotProduct(u, w.data(), inputs);
        AddMultiple(seen.Shares[k] * v * v, u, inputs, potentiation.data());
      }
      const Eigen::VectorXd hebb = seen.Hebb(w);
      const double threshold = state(inputs, j);
      rate.col(j) << BcmRate(potentiation, threshold, hebb),
        SlidingRate(w.dot(hebb), threshold, this->ThresholdTau);
    }
    return rate;
  }

  // For one pattern, u is a factor of both terms.
  void Learn(const Presentation& shown) const override
  {
    for (Index j = 0; j < shown.State.cols(); ++j)
    {
      const double v = shown.Response(j);
      double& threshold = shown.State(shown.Inputs(), j);
      AddMultiple(
        shown.Step * BcmRate(v * v, threshold, v), shown.Pattern, shown.Inputs(), shown.Neuron(j));
      threshold += shown.Step * SlidingRate(v * v, threshold, this->ThresholdTau);
    }
  }

  // Selective weights answer a pattern with about 1.
  Layer SmallWeights(const Layer& noise, double variance) const override
  {
    const Layer small = this->LayerRule::SmallWeights(noise, variance);
    return this->Allowed.HasBounds() ? small : Layer(small / std::sqrt(variance));
  }

  TimeScales TimeScalesFor(const Circumstances& given) const override
  {
    const double fastest = given.Rates[0];
    TimeScales scales;
    // Weights grow on the skew of the patterns, which may lie along the weakest mode.
    scales.Duration = 149 / std::max(given.Rates[given.Rank() - 1], 1e-3 * fastest);
    scales.Stiffness = std::max(fastest, 1 / this->ThresholdTau);
    scales.Gain = std::max(1.0, given.StartLength * given.StartLength * fastest);
    if (this->ThresholdTau * fastest > 1)
    {
      scales.Warnings = { TooSlow(this->ThresholdTau, fastest, "the weights may never settle",
        "Preprocessing = Whitened, or else ") };
    }
    return scales;
  }

private:
  double ThresholdTau;
};

}

Rule MakeBcm(const Parameters& given)
{
  Rule rule(std::make_unique<Bcm>(given));
  const auto& equation = static_cast<const Bcm&>(*rule.Equation);
  const double rate = equation.FastestRate();
  Description& about = rule.About;
  about.Constants = { { "ThresholdTau", "τθ/τ", given.ThresholdTau } };
  about.ReadsPatterns = about.NeedsOnlyResponse = true;
  about.OwnPatterns = equation.OwnPatterns();
  // Selective weights answer a pattern with about 1.
  const double typicalWeight = rate > 1e-200 ? 1 / std::sqrt(rate) : 1;

  if (const double variance = equation.Q.trace() / equation.Inputs;
      !equation.IsBoxed() && variance > 1e-200)
  {
    about.Scale.setConstant(1 / std::sqrt(variance));
  }
  if (given.AutomaticWindow && !equation.IsBoxed())
  {
    about.Window =
      WindowRound(FixedPointsRoundOrigin(equation, typicalWeight), equation.Inputs, typicalWeight);
  }
  auto solver = std::make_unique<NumericalSolver>(
    equation, WindowOf(given, about.Window), given.CyclesAreOutcomes, typicalWeight);
  // On real data the weights move far faster than the default threshold was chosen for.
  if (about.OwnPatterns.empty() && given.ThresholdTau * rate > 1 && solver->Attractors().empty())
  {
    about.Warnings = { TooSlow(given.ThresholdTau, rate, "no point is stable") };
  }
  rule.Solution = std::move(solver);
  return rule;
}

std::unique_ptr<LayerRule> MakeBcmLayer(const Parameters& given)
{
  return std::make_unique<BcmLayer>(given);
}

}
