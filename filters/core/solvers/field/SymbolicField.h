#pragma once

#include "core/dynamics/RuleEquation.h"
#include "core/equation/Program.h"

namespace hebbian
{

/// A rule's averaged rates, compiled with their exact derivatives and their switches, in the user's
/// units. Each program takes the weights, the variables and the parameters.
class SymbolicField
{
public:
  explicit SymbolicField(
    const RuleEquation& rule, const std::vector<ParameterName>& parameters = {});

  int Size = 0; ///< of the state
  int NumberOfParameters = 0;
  int NumberOfSwitches = 0;

  Program Rates;
  Program RatesAndJacobian; ///< the rates, then their derivatives by each input in turn

  ///@{
  /// These also take the side of each switch, as Switched describes.
  Program SidedRates, SidedRatesAndJacobian;
  Program Levels, LevelsAndGradients;
  ///@}

  /// The coordinates in which the rates are no polynomial of low degree, and so may have features
  /// that a long step would miss.
  std::vector<int> IntricateAxes;
  /// Whether the rates may repeat, and so have fixed points without end.
  bool IsPeriodic = false;
};

/// The fastest rate of growth or decay at a path's start, which limits an explicit step.
double StiffnessAtStart(const RuleEquation& rule, const Vector& start);

}
