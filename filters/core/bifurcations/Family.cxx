#include "core/bifurcations/Family.h"

#include "core/math/RoundNumbers.h"
#include "core/solvers/equilibria/Stability.h"
#include "core/solvers/integration/VariableRanges.h"

namespace hebbian
{
namespace
{

DynamicalSystem SystemAcross(const Model& model, const std::vector<const ParameterAxis*>& axes,
  const std::vector<Station>& stations)
{
  const RuleEquation& rule = model.GetEquation();
  const Box window = model.Window();
  std::vector<Reals<2>> ranges = rule.Variables().empty()
    ? std::vector<Reals<2>>()
    : VariableRanges(rule, std::make_shared<SymbolicField>(rule), window);
  for (const Station& station : stations)
  {
    for (const FixedPoint& point : station.Points)
    {
      for (std::size_t k = 0; k < ranges.size() && window.Contains(point.Weights); ++k)
      {
        const double value = point.Variables[static_cast<Index>(k)];
        ranges[k] = { std::min(ranges[k][0], value), std::max(ranges[k][1], value) };
      }
    }
  }
  std::vector<ParameterName> names;
  for (const ParameterAxis* axis : axes)
  {
    names.push_back(axis->Property());
    ranges.push_back(axis->Range);
  }
  return { rule, std::make_shared<SymbolicField>(rule, names), window, ranges };
}

}

void Station::Search(const Model& model, bool withCycles)
{
  const Solver& solver = model.GetSolver();
  for (FixedSet& set : solver.FixedSets(model.Window()))
  {
    set.size() == 1 ? this->Points.push_back(set.front())
                    : this->Continua.push_back(std::move(set));
  }
  this->Cycles = withCycles ? solver.Cycles() : std::vector<Cycle>();
  this->Outcomes = this->Layer >= 0 ? solver.Outcomes() : std::vector<int>();
  this->Doubts = solver.Doubts(false);
  // A diagram is one of points and cycles, and leaves chaos out.
  this->DoubtsOfCycles = withCycles ? solver.DoubtsOfCycles(false) : std::vector<std::string>();
}

Family::Family(const Model& model, const std::vector<const ParameterAxis*>& axes,
  const std::vector<Station>& stations)
  : Whole(SystemAcross(model, axes, stations))
{
  this->States = this->Whole.Size;
  this->Switches = this->Whole.Field().NumberOfSwitches;
  this->AsTyped.assign(this->Switches, -1);
  this->Floor = this->Whole.Bounds.Lower;
  this->Ceiling = this->Whole.Bounds.Upper;
  this->Lower = this->Upper = this->Units = this->Whole.Units;
  this->Lower.head(this->States) = this->Whole.Window.Lower;
  this->Upper.head(this->States) = this->Whole.Window.Upper;
  for (Index i = this->States; i < this->Size(); ++i)
  {
    this->Lower[i] = axes[i - this->States]->Range[0] / this->Units[i];
    this->Upper[i] = axes[i - this->States]->Range[1] / this->Units[i];
  }
}

Family Family::Along(Index axis, double other) const
{
  Family line = *this;
  line.Axis = axis;
  line.Whole.Parameters[1 - axis] = other;
  for (Column* values : { &line.Units, &line.Lower, &line.Upper })
  {
    (*values)[this->States] = (*values)[this->States + axis];
    values->conservativeResize(this->States + 1);
  }
  return line;
}

StateVector Family::Full(const Column& place) const
{
  const Index count = this->Size() - this->States;
  StateVector x(this->Whole.Units.size());
  x.head(this->States) = place.head(this->States);
  x.tail(this->Whole.Parameters.size()) = this->Whole.Parameters;
  x.segment(this->States + this->Axis, count) = place.segment(this->States, count);
  return x;
}

Column Family::Widened(const Column& place) const
{
  return this->Full(place);
}

Dense Family::Rates(const Column& place, const std::vector<double>& sides) const
{
  const Index n = this->States;
  const Linearisation local =
    this->Whole.Linearised(this->Full(place), sides.empty() ? nullptr : sides.data());
  Dense rates(n, 1 + this->Size());
  for (Index i = 0; i < n; ++i)
  {
    rates(i, 0) = local.Rate[i];
    for (Index j = 0; j < this->Size(); ++j)
    {
      rates(i, 1 + j) = local.Jacobian(i, j < n ? j : j + this->Axis);
    }
  }
  return rates;
}

Dense Family::Levels(const Column& place, const std::vector<double>& sides) const
{
  Dense levels(this->Switches, 1 + this->Size());
  if (this->Switches > 0)
  {
    const StateVector x = this->Full(place);
    const Dense slopes = this->Whole.LevelGradients(x, sides.data());
    this->Whole.FillLevels(x, sides.data(), levels.data());
    levels.rightCols(this->Size()) = slopes.leftCols(this->Size());
    levels.col(1 + this->States) = slopes.col(this->States + this->Axis);
  }
  return levels;
}

IntervalLinearisation Family::Enclose(const Column& lower, const Column& upper) const
{
  return this->Whole.LinearisedOver(StateBox{ this->Full(lower), this->Full(upper) }.Intervals());
}

bool Family::IsSmoothNear(const Column& place, double distance) const
{
  const Enclosures rates =
    this->Whole.RatesOver(StateBox::Around(this->Full(place), distance).Intervals());
  return std::all_of(rates.begin(), rates.end(),
    [](const Enclosure& rate) { return IsBounded(rate.Range) && rate.Flaws <= Enclosure::Kink; });
}

bool Family::IsRemote(const Column& state) const
{
  // The range of a variable is only a guess.
  for (Index i = 0; i < this->States; ++i)
  {
    if (this->DistanceOutside(i, state[i]) > (i < this->Whole.Inputs ? 200 : 1e6))
    {
      return true;
    }
  }
  return false;
}

double Family::Rounded(Index i, double value) const
{
  const double exponent = std::floor(std::log10(this->Units[i])) - 4;
  const double digits = std::round(value * this->Units[i] / Decimal(1, exponent));
  const double round = Decimal(digits, exponent) / this->Units[i] + 0.0;
  for (const double candidate : { this->Lower[i], this->Upper[i], round })
  {
    if (std::abs(candidate - value) < 1e-9)
    {
      return candidate;
    }
  }
  return value;
}

Column Family::PlaceOf(const State& state, double value) const
{
  Column place(this->States + 1);
  place << this->Whole.Scaled(state), value;
  return place;
}

FixedPoint Family::Classify(const Column& place) const
{
  const StateVector x = place.head(this->States);
  const DynamicalSystem system = this->SystemAt(place);
  return ClassifyFixedPoint(system, x, StateBox::Around(x, RootBlur), 10 * ClusterSize).Point;
}

FixedPoint Family::Classify(const Column& place, Stability kind) const
{
  const StateVector x = place.head(this->States);
  const DynamicalSystem system = this->SystemAt(place);
  const StateVector rate = system.Rate(x);
  const StateVector pressure =
    (rate.array().abs() > RootBlur * system.Speeds.array()).select(rate, 0);
  FixedPoint point = WithGrowthRates(system, { x, system.FaceAlong(x, pressure) },
    RootBlur * system.Speeds.replicate(1, system.Size));
  point.Kind = kind;
  return point;
}

DynamicalSystem Family::SystemAt(const Column& place) const
{
  return this->Whole.At(this->Full(place).tail(this->Whole.Parameters.size()));
}

}
