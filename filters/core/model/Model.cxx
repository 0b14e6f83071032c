#include "core/model/Model.h"

#include "core/base/Checks.h"
#include "core/math/RoundNumbers.h"
#include "core/rules/RuleList.h"

#include <algorithm>
#include <iomanip>
#include <utility>

namespace hebbian
{
namespace
{

void CheckParameters(const Parameters& given)
{
  CheckChoice("Rule", given.Rule, 0, static_cast<int>(RuleList().size()) - 1);
  CheckChoice("NumberOfInputs", given.NumberOfInputs, 2, 3);
  Checked(given);
  if (given.UseCorrelationMatrix)
  {
    for (const double entry : given.CorrelationMatrix)
    {
      CheckNumber("CorrelationMatrix", entry);
    }
  }
  const auto axes = static_cast<std::size_t>(given.AutomaticWindow ? 0 : given.NumberOfInputs);
  for (std::size_t axis = 0; axis < axes; ++axis)
  {
    CheckInterval(Text("Window on the w", axis + 1, " axis"), given.Window[2 * axis],
      given.Window[2 * axis + 1]);
  }
  const std::vector<double>& moments = given.ThirdMoments;
  if (!moments.empty() &&
    (moments.size() != 27 ||
      !Eigen::Map<const Eigen::Matrix<double, 27, 1>>(moments.data()).allFinite()))
  {
    throw InputError("ThirdMoments must be 27 finite numbers, or none.");
  }
}

// None if the rule's own window holds every cycle that is an outcome.
std::optional<Box> WindowRoundCycles(const Rule& rule)
{
  const Box& own = rule.About.Window;
  double lower = own.Lower[0];
  double upper = own.Upper[0];
  for (const Cycle* cycle : rule.Solution->AttractingCycles())
  {
    const double lowest = cycle->Extent.Lower.minCoeff();
    const double highest = cycle->Extent.Upper.maxCoeff();
    lower = lowest < lower ? -RoundUp(-1.1 * lowest) : lower;
    upper = highest > upper ? RoundUp(1.1 * highest) : upper;
  }
  if (rule.Equation->IsBoxed() || (lower == own.Lower[0] && upper == own.Upper[0]))
  {
    return std::nullopt;
  }
  return Box::Cube(rule.Equation->Inputs, lower, upper);
}

std::string MatrixText(const Matrix& q, int inputs)
{
  std::string text;
  for (int i = 0; i < inputs; ++i)
  {
    for (int j = 0; j < inputs; ++j)
    {
      text += Text(j > 0 ? " " : (i > 0 ? "; " : ""), std::setprecision(3), q(i, j));
    }
  }
  return "[" + text + "]";
}

}

Model::Model(Parameters parameters)
  : Values(std::move(parameters))
{
  CheckParameters(this->Values);
  this->Made = std::make_shared<Rule>(RuleList()[this->Values.Rule].Make(this->Values));

  // The window guides the solver, so a larger one takes a new rule.
  if (const std::optional<Box> window =
        this->Values.AutomaticWindow ? WindowRoundCycles(*this->Made) : std::nullopt)
  {
    const auto wider =
      std::make_shared<Rule>(RuleList()[this->Values.Rule].Make(WithWindow(this->Values, *window)));
    wider->About.Window = *window;
    this->Made = wider;
  }
}

Box Model::Window() const
{
  return WindowOf(this->Values, this->About().Window);
}

Vector Model::Start(const char* property, const double* point) const
{
  Vector w = Vector::Zero();
  for (int i = 0; i < this->Inputs(); ++i)
  {
    CheckNumber(property, point[i]);
    w[i] = point[i];
  }
  return w;
}

std::vector<Constant> Model::Variables() const
{
  std::vector<Constant> variables = this->About().Constants;
  if (this->About().ReadsCorrelations &&
    (variables.empty() || variables[0].Property != "Correlation"))
  {
    variables.insert(variables.begin(), { "Correlation", "q", this->Values.Correlation });
  }
  return variables;
}

std::string Model::Caption(const std::set<std::string>& varied) const
{
  // Adding zero turns -0 into 0.
  const auto term = [](const std::string& symbol, double value)
  { return Text(symbol, " = ", std::setprecision(4), value + 0.0, ", "); };

  const RuleEquation& rule = this->GetEquation();
  std::string caption = RuleList()[this->Values.Rule].Name;
  if (!this->About().Formula.empty())
  {
    caption += " (" + this->About().Formula + ")";
  }
  caption += ": ";
  if (varied.count("Correlation") == 0)
  {
    caption += this->Values.UseCorrelationMatrix ? "Q = " + MatrixText(rule.Q, rule.Inputs) + ", "
                                                 : term("q", this->Values.Correlation);
  }
  for (const Constant& constant : this->About().Constants)
  {
    if (varied.count(constant.Property) == 0 &&
      (constant.Property != "Correlation" || this->Values.UseCorrelationMatrix))
    {
      caption += term(constant.Symbol, constant.Value);
    }
  }
  if (rule.IsBoxed())
  {
    caption += Text(
      std::setprecision(4), "bounds [", rule.Bounds.Lower[0], ", ", rule.Bounds.Upper[0], "], ");
  }
  return caption + Text("τ = ", std::setprecision(4), this->Tau());
}

std::string Model::OutcomeLabel(int outcome) const
{
  for (const FixedPoint& attractor : this->GetSolver().Attractors())
  {
    if ((attractor.IsNumbered || attractor.IsLopsided) && attractor.Outcome == outcome)
    {
      const Vector& w = attractor.Weights;
      const double noise = 1e-5 * std::max(Largest(w), this->About().TypicalWeight);
      std::vector<std::string> place(this->Inputs());
      std::transform(w.data(), w.data() + this->Inputs(), place.begin(),
        [&](double weight)
        { return Text(std::setprecision(3), std::abs(weight) < noise ? 0 : weight); });
      return "(" + Listed(place) + ")";
    }
  }
  const std::vector<const Cycle*> cycles = this->GetSolver().AttractingCycles();
  if (!cycles.empty() && outcome >= cycles[0]->Outcome)
  {
    return cycles.size() == 1 ? "cycle" : Text("cycle ", outcome - cycles[0]->Outcome + 1);
  }
  constexpr std::array<const char*, 8> ofThree = { "all low", "input 1 wins", "input 2 wins",
    "inputs 1, 2 win", "input 3 wins", "inputs 1, 3 win", "inputs 2, 3 win", "all high" };
  return outcome < FirstNumberedOutcome ? OutcomeName(outcome)
                                        : ofThree.at(outcome - FirstNumberedOutcome);
}

double Model::SuitableTimeStep() const
{
  const RuleEquation& rule = this->GetEquation();
  const double variance =
    std::min(rule.Q.diagonal().cwiseAbs().sum() / this->Inputs(), this->About().MovingRate);
  // The margin keeps unit variances, which rounding may raise, at 0.1.
  return variance > 1 / LargestInput ? RoundDown(0.101 * this->Tau() / variance) : this->Tau();
}

std::vector<std::string> Model::Warnings() const
{
  const double lowest = this->GetEquation().Modes.back().Rate;
  if (lowest >= 0)
  {
    return this->About().Warnings;
  }
  return { Text(SourceOfQ(this->Values),
    " gives a Q that is not positive semidefinite (it has the eigenvalue ", lowest,
    "). No inputs have such correlations; Q is used as given.") };
}

}
