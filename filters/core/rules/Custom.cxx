#include "core/dynamics/Rule.h"
#include "core/equation/Compiler.h"
#include "core/solvers/NumericalSolver.h"

namespace hebbian
{
namespace
{

std::vector<std::pair<const char*, Constant>> NamedConstants(const Parameters& given)
{
  return { { "q", { "Correlation", "q", given.Correlation } },
    { "alpha", { "Alpha", "α", given.Alpha } }, { "A", { "A", "A", given.A } },
    { "B", { "B", "B", given.B } }, { "C", { "C", "C", given.C } } };
}

/// τ dwi/dt is the user's Equation.
class Custom final : public RuleEquation
{
public:
  Custom(const Parameters& given, const Expression& typed)
    : RuleEquation(given, given.ClipToBounds)
  {
    Graph graph(7);
    Scope scope = { { "w1", 0 }, { "w2", 1 }, { "w3", 2 }, { "Qw1", 3 }, { "Qw2", 4 }, { "Qw3", 5 },
      { "wQw", 6 }, { "pi", graph.Constant(static_cast<double>(EIGEN_PI)) } };
    for (const auto& [name, constant] : NamedConstants(given))
    {
      scope[name] = graph.Constant(constant.Value);
    }
    std::vector<Graph::Id> rates(3, graph.Constant(0));
    for (int i = 0; i < this->Inputs; ++i)
    {
      scope["wi"] = i;
      scope["Qwi"] = 3 + i;
      scope["i"] = graph.Constant(i + 1);
      rates[i] = Compile(typed, scope, graph);
    }
    this->Rates = Program(graph, rates);
  }

  State Rate(const State& state, const Drive& drive) const override
  {
    Eigen::Matrix<double, 7, 1> inputs;
    inputs << state.Weights, drive.Hebb, drive.Variance;
    State rate;
    this->Rates.Run(inputs.data(), rate.Weights.data());
    return rate;
  }

private:
  Program Rates;
};

}

Rule MakeCustom(const Parameters& given)
{
  const Expression typed = ParseExpression("Equation", given.Equation);
  Rule rule(std::make_unique<Custom>(given, typed));
  rule.Solution = std::make_unique<NumericalSolver>(*rule.Equation);
  rule.About.Formula = given.Equation;
  for (const auto& named : NamedConstants(given))
  {
    if (std::any_of(typed.Terms.begin(), typed.Terms.end(),
          [&](const Term& term) { return term.Word == named.first; }))
    {
      rule.About.Constants.push_back(named.second);
    }
  }
  return rule;
}

}
