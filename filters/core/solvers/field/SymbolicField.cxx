#include "core/solvers/field/SymbolicField.h"

#include "core/equation/Calculus.h"
#include "core/solvers/field/LinearAlgebra.h"

namespace hebbian
{

SymbolicField::SymbolicField(const RuleEquation& rule, const std::vector<ParameterName>& parameters)
  : Size(rule.StateSize())
  , NumberOfParameters(static_cast<int>(parameters.size()))
{
  Graph graph;
  Graph::Ids inputs;
  const auto newInput = [&] { return Symbol{ &graph, inputs.emplace_back(graph.NewInput()) }; };
  SymbolicState state = { { newInput(), newInput(),
    rule.Inputs == 3 ? newInput() : Symbol{ &graph, graph.Constant(0) } } };
  std::generate_n(std::back_inserter(state.Variables), rule.Variables().size(), newInput);
  for (const ParameterName& name : parameters)
  {
    state.Parameters[name] = newInput();
  }
  Graph::Ids rates;
  for (const Symbol rate : rule.Write(state))
  {
    rates.push_back(rate.Id);
  }

  const auto withDerivatives = [&](const Graph::Ids& results)
  {
    Graph::Ids all = results;
    for (const Graph::Id input : inputs)
    {
      const Graph::Ids derivatives = DerivativesOf(graph, results, input);
      all.insert(all.end(), derivatives.begin(), derivatives.end());
    }
    return all;
  };
  this->Rates = Program(graph, inputs, rates);
  this->RatesAndJacobian = Program(graph, inputs, withDerivatives(rates));
  for (int axis = 0; axis < this->Size; ++axis)
  {
    if (HighestDegreeOf(graph, rates, { inputs[axis] }) > PlainDegree)
    {
      this->IntricateAxes.push_back(axis);
    }
  }
  for (const Graph::Id id : graph.Needed(rates))
  {
    const Operation does = graph[id].Does;
    this->IsPeriodic |= does == Operation::Sin || does == Operation::Cos ||
      does == Operation::Tan || does == Operation::Floor;
  }

  // A mean over many patterns has a slight kink for each, which error control passes more cheaply.
  constexpr std::size_t mostKinks = 32;
  Switched switched = WithSides(graph, rates, true);
  if (switched.Levels.size() > mostKinks)
  {
    switched = WithSides(graph, rates, false);
  }
  this->NumberOfSwitches = static_cast<int>(switched.Levels.size());
  Graph::Ids sided = inputs;
  sided.insert(sided.end(), switched.Sides.begin(), switched.Sides.end());
  this->SidedRates = Program(graph, sided, switched.Results);
  this->SidedRatesAndJacobian = switched.Levels.empty()
    ? this->RatesAndJacobian
    : Program(graph, sided, withDerivatives(switched.Results));
  this->Levels = Program(graph, sided, switched.Levels);
  this->LevelsAndGradients = Program(graph, sided, withDerivatives(switched.Levels));
}

double StiffnessAtStart(const RuleEquation& rule, const Vector& start)
{
  const SymbolicField field(rule);
  const State state = rule.Begin(start);
  StateVector x(field.Size);
  x << state.Weights.head(rule.Inputs), state.Variables;
  StateMatrix values(field.Size, field.Size + 1);
  field.RatesAndJacobian.Run(x.data(), values.data());
  return StiffnessOf(values.rightCols(field.Size));
}

}
