#pragma once

#include "core/bifurcations/Dense.h"
#include "core/bifurcations/ParameterAxis.h"
#include "core/solvers/field/DynamicalSystem.h"

namespace hebbian
{

/// What the search of one model finds, at one value of each parameter.
struct Station
{
  Reals<2> Values = {};
  Index Layer = -1; ///< its place among the values that the user asked for
  std::vector<FixedPoint> Points = {};
  std::vector<FixedSet> Continua = {};
  std::vector<Cycle> Cycles = {};
  std::vector<int> Outcomes = {};
  std::vector<std::string> Doubts = {}, DoubtsOfCycles = {};

  void Search(const Model& model, bool withCycles);
  auto Fields()
  {
    return std::tie(Values, Layer, Points, Continua, Cycles, Outcomes, Doubts, DoubtsOfCycles);
  }
};

/// A rule's flow at all values of one or two parameters. A place in it is a state, followed by
/// the parameters, in the units of a DynamicalSystem.
class Family
{
public:
  /// `model` is any one of them. The stations show how far the variables range.
  Family(const Model& model, const std::vector<const ParameterAxis*>& axes,
    const std::vector<Station>& stations);

  /// Of two parameters, the family along one, with the other at a scaled value.
  Family Along(Index axis, double other) const;
  /// A place of that family, as a place of this one.
  Column Widened(const Column& place) const;

  Index States = 0;
  Index Switches = 0;
  Column Units;
  Column Lower, Upper;         ///< the window and the ranges
  Column Floor, Ceiling;       ///< the bounds of the states, infinite where there are none
  std::vector<double> AsTyped; ///< sides that leave every switch to itself

  Index Size() const { return this->Units.size(); }
  const DynamicalSystem& System() const { return this->Whole; }
  bool IsPiecewise() const { return this->Switches > 0 || this->Whole.IsBoxed(); }
  /// Of an evaluation with its derivatives, in the units of WorkLimit.
  double Cost() const { return this->Whole.Field().RatesAndJacobian.Cost(); }

  ///@{
  /// A row for each rate or switch: its value, then its derivatives.
  Dense Rates(const Column& place, const std::vector<double>& sides) const;
  Dense Levels(const Column& place, const std::vector<double>& sides) const;
  ///@}
  IntervalLinearisation Enclose(const Column& lower, const Column& upper) const;
  /// Whether the rule is defined and has no jump within a distance of a place.
  bool IsSmoothNear(const Column& place, double distance) const;

  double DistanceOutside(Index i, double value) const
  {
    return std::max({ this->Lower[i] - value, value - this->Upper[i], 0.0 });
  }
  /// Whether a state is too far from the window to be worth following.
  bool IsRemote(const Column& state) const;
  /// A parameter's value, or a round one that it cannot be told from. Much happens exactly there.
  double Rounded(Index i, double value) const;

  Column PlaceOf(const State& state, double value) const;
  State StateOf(const Column& place) const
  {
    return this->Whole.Unscaled(place.head(this->States));
  }
  FixedPoint Classify(const Column& place) const;
  /// The same for a point whose stability is known, which spares following paths from round it.
  FixedPoint Classify(const Column& place, Stability kind) const;
  /// At the parameters of a place.
  DynamicalSystem SystemAt(const Column& place) const;

private:
  StateVector Full(const Column& place) const;

  DynamicalSystem Whole;
  Index Axis = 0; ///< the first parameter that varies
};

}
