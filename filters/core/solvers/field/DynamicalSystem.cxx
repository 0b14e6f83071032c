#include "core/solvers/field/DynamicalSystem.h"

#include <boost/container/small_vector.hpp>
#include <boost/math/special_functions/prime.hpp>

#include <iomanip>

namespace hebbian
{
namespace
{

// Exact, since the factor is a power of two.
Interval Stretched(const Interval& range, double factor)
{
  return empty(range) ? range : Interval(factor * range.lower(), factor * range.upper());
}

}

// Richtmyer's sequence.
StateVector StateBox::Sample(int k) const
{
  StateVector x = this->Lower;
  for (int i = 0; i < x.size(); ++i)
  {
    const double turns = (k + 1) * std::sqrt(boost::math::prime(i));
    x[i] += (turns - std::floor(turns)) * (this->Upper[i] - this->Lower[i]);
  }
  return x;
}

IntervalVector StateBox::Intervals() const
{
  IntervalVector intervals;
  for (int i = 0; i < this->Lower.size(); ++i)
  {
    intervals.emplace_back(this->Lower[i], this->Upper[i]);
  }
  return intervals;
}

StateBox StateBox::Of(const IntervalVector& intervals)
{
  const auto size = static_cast<int>(intervals.size());
  StateBox box = { StateVector(size), StateVector(size) };
  for (int i = 0; i < size; ++i)
  {
    box.Lower[i] = intervals[i].lower();
    box.Upper[i] = intervals[i].upper();
  }
  return box;
}

StateBox StateBox::Around(const StateVector& x, double blur)
{
  const StateVector reach = 4 * Epsilon * x.array().abs() + (blur + Negligible);
  return { x - reach, x + reach };
}

DynamicalSystem::DynamicalSystem(const RuleEquation& rule,
  std::shared_ptr<const SymbolicField> field, const Box& window,
  const std::vector<Reals<2>>& ranges)
  : Inputs(rule.Inputs)
  , Size(field->Size)
  , Programs(std::move(field))
{
  const int all = this->Size + this->Programs->NumberOfParameters;
  StateBox whole = { StateVector(all), StateVector(all) };
  this->Units.resize(all);
  for (int i = 0; i < all; ++i)
  {
    const auto [lower, upper] =
      i < this->Inputs ? Reals<2>{ window.Lower[i], window.Upper[i] } : ranges[i - this->Inputs];
    this->Units[i] = std::ldexp(1.0, std::ilogb(upper - lower));
    whole.Lower[i] = lower / this->Units[i];
    whole.Upper[i] = upper / this->Units[i];
  }
  this->Clock = rule.HasClock() ? this->Size - 1 : -1;
  this->InverseUnits = this->Units.cwiseInverse();
  this->Parameters = whole.Centre().tail(all - this->Size);
  this->Window = { whole.Lower.head(this->Size), whole.Upper.head(this->Size) };
  this->Bounds = this->Scaled(rule.Bounds);
  this->WeightBounds.Lower.head(this->Inputs) = this->Bounds.Lower.head(this->Inputs);
  this->WeightBounds.Upper.head(this->Inputs) = this->Bounds.Upper.head(this->Inputs);

  this->Domain = this->IsBoxed() ? this->Bounds : this->Window;
  this->MeasureSpeeds();
  for (int i = this->Inputs; i < this->Size; ++i)
  {
    const bool isGiven = rule.Variables()[i - this->Inputs].Range.has_value();
    this->Domain.Lower[i] = isGiven ? this->Window.Lower[i] : this->ReachAlong(i, -1);
    this->Domain.Upper[i] = isGiven ? this->Window.Upper[i] : this->ReachAlong(i, 1);
  }
}

// How far a variable is searched. It stops short of where an exponential has grown so much that
// rounding hides the other terms.
double DynamicalSystem::ReachAlong(int axis, double side) const
{
  const Axes& intricate = this->Programs->IntricateAxes;
  const bool isPlain = std::count(intricate.begin(), intricate.end(), axis) == 0;
  const double edge = side > 0 ? this->Window.Upper[axis] : this->Window.Lower[axis];
  StateVector x = this->Bounds.Clamp(this->Window.Sample(0));
  const auto isTooLargeAt = [&](double reach)
  {
    x[axis] = edge + side * reach;
    return (this->Rate(x).array().abs() > VariableReach * (1 + reach) * this->Speeds.maxCoeff())
      .any();
  };
  double reach = isPlain ? VariableReach : 1;
  while (reach < VariableReach && !isTooLargeAt(1.5 * reach))
  {
    reach *= 1.5;
  }
  return edge + side * reach;
}

// The median of the rates that are not zero, since a rule may have poles and flat parts.
void DynamicalSystem::MeasureSpeeds()
{
  constexpr int samples = 9;
  std::vector<std::vector<double>> sizes(this->Size);
  for (int k = 0; k < samples; ++k)
  {
    const StateVector rate = this->Rate(this->Bounds.Clamp(this->Window.Sample(k))).cwiseAbs();
    for (int i = 0; i < this->Size; ++i)
    {
      if (rate[i] > Negligible && rate[i] < Infinity)
      {
        sizes[i].push_back(rate[i]);
      }
    }
  }
  this->Speeds.setZero(this->Size);
  for (int i = 0; i < this->Size; ++i)
  {
    std::sort(sizes[i].begin(), sizes[i].end());
    this->Speeds[i] = sizes[i].empty() ? 0 : sizes[i][sizes[i].size() / 2];
  }
  const double fastest = this->Speeds.maxCoeff();
  this->Speeds = (this->Speeds.array() > 0).select(this->Speeds, fastest > 0 ? fastest : 1);
}

double DynamicalSystem::DistanceOut(const StateVector& x) const
{
  StateVector outside = x - this->Window.Clamp(x);
  if (this->Clock >= 0)
  {
    outside[this->Clock] = 0;
  }
  return MaxNorm(outside);
}

DynamicalSystem DynamicalSystem::At(const StateVector& parameters) const
{
  DynamicalSystem other = *this;
  other.Parameters = parameters;
  other.MeasureSpeeds();
  return other;
}

StateVector DynamicalSystem::Scaled(const State& state) const
{
  StateVector x(this->Size);
  for (int i = 0; i < this->Size; ++i)
  {
    x[i] = this->InverseUnits[i] *
      (i < this->Inputs ? state.Weights[i] : state.Variables[i - this->Inputs]);
  }
  return x;
}

State DynamicalSystem::Unscaled(const StateVector& x) const
{
  State state;
  state.Variables.resize(this->Size - this->Inputs);
  for (int i = 0; i < this->Size; ++i)
  {
    (i < this->Inputs ? state.Weights[i] : state.Variables[i - this->Inputs]) =
      this->Units[i] * x[i];
  }
  return state;
}

StateBox DynamicalSystem::Scaled(const Box& box) const
{
  const StateVector endless = StateVector::Constant(this->Size - this->Inputs, Infinity);
  return { this->Scaled(State{ box.Lower, -endless }), this->Scaled(State{ box.Upper, endless }) };
}

void DynamicalSystem::Run(
  const Program& program, const StateVector& x, const double* sides, double* results) const
{
  const auto all = static_cast<int>(this->Units.size());
  const int switches = sides ? this->Programs->NumberOfSwitches : 0;
  boost::container::small_vector<double, 64> inputs(all + switches, boost::container::default_init);
  for (int i = 0; i < all; ++i)
  {
    inputs[i] = this->Units[i] * (i < x.size() ? x[i] : this->Parameters[i - this->Size]);
  }
  std::copy_n(sides, switches, inputs.begin() + all);
  program.Run(inputs.data(), results);
}

StateVector DynamicalSystem::Rate(const StateVector& x, const double* sides) const
{
  StateVector rate(this->Size);
  this->Run(sides ? this->Programs->SidedRates : this->Programs->Rates, x, sides, rate.data());
  for (int i = 0; i < this->Size; ++i)
  {
    rate[i] *= this->InverseUnits[i];
  }
  return rate;
}

Linearisation DynamicalSystem::Linearised(const StateVector& x, const double* sides) const
{
  std::array<double, std::size_t{ MaxStateSize } * (MaxStateSize + 1)> values; // NOLINT: set below
  this->Run(sides ? this->Programs->SidedRatesAndJacobian : this->Programs->RatesAndJacobian, x,
    sides, values.data());
  Linearisation local;
  local.Rate.resize(this->Size);
  local.Jacobian.resize(this->Size, x.size());
  for (int i = 0; i < this->Size; ++i)
  {
    local.Rate[i] = this->InverseUnits[i] * values[i];
    for (int j = 0; j < x.size(); ++j)
    {
      local.Jacobian(i, j) =
        this->InverseUnits[i] * this->Units[j] * values[this->Size * (j + 1) + i];
    }
  }
  return local;
}

void DynamicalSystem::RunOver(
  const Program& program, const IntervalVector& box, Enclosure* results) const
{
  Enclosures inputs;
  for (int i = 0; i < this->Units.size(); ++i)
  {
    const bool isGiven = i < static_cast<int>(box.size());
    inputs.emplace_back(
      Stretched(isGiven ? box[i] : Interval(this->Parameters[i - this->Size]), this->Units[i]));
  }
  program.Run(inputs.data(), results);
}

Enclosures DynamicalSystem::RatesOver(const IntervalVector& box) const
{
  Enclosures rates(this->Size);
  this->RunOver(this->Programs->Rates, box, rates.data());
  for (int i = 0; i < this->Size; ++i)
  {
    rates[i].Range = Stretched(rates[i].Range, this->InverseUnits[i]);
  }
  return rates;
}

IntervalLinearisation DynamicalSystem::LinearisedOver(const IntervalVector& box) const
{
  IntervalLinearisation local = { this->Size,
    std::vector<Enclosure>(this->Size * (this->Units.size() + 1)) };
  this->RunOver(this->Programs->RatesAndJacobian, box, local.Values.data());
  auto value = local.Values.begin();
  for (int j = -1; j < this->Units.size(); ++j)
  {
    for (int i = 0; i < this->Size; ++i, ++value)
    {
      value->Range = Stretched(value->Range, this->InverseUnits[i] * (j < 0 ? 1 : this->Units[j]));
    }
  }
  return local;
}

void DynamicalSystem::FillLevels(const StateVector& x, const double* sides, double* levels) const
{
  this->Run(this->Programs->Levels, x, sides, levels);
}

Eigen::MatrixXd DynamicalSystem::LevelGradients(const StateVector& x, const double* sides) const
{
  Eigen::MatrixXd values(this->Programs->NumberOfSwitches, this->Units.size() + 1);
  this->Run(this->Programs->LevelsAndGradients, x, sides, values.data());
  return values.middleCols(1, x.size()) * this->Units.head(x.size()).asDiagonal();
}

std::vector<Face> DynamicalSystem::Faces() const
{
  return FacesFromCorners(this->WeightBounds, this->Inputs);
}

Face DynamicalSystem::FaceAlong(const StateVector& x, const StateVector& rate) const
{
  const auto weightsOf = [&](const StateVector& all)
  { return Vector(all[0], all[1], this->Inputs == 3 ? all[2] : 0); };
  return hebbian::FaceAlong(weightsOf(x), weightsOf(rate), this->WeightBounds, this->Inputs);
}

Axes DynamicalSystem::AxesOf(WeightSet free) const
{
  Axes axes;
  for (int i = 0; i < this->Size; ++i)
  {
    if (i >= this->Inputs || free[i])
    {
      axes.push_back(i);
    }
  }
  return axes;
}

StateVector DynamicalSystem::Placed(StateVector x, const Face& face) const
{
  for (int i = 0; i < this->Inputs; ++i)
  {
    x[i] = face.Free[i] ? x[i] : (face.High[i] ? this->Bounds.Upper[i] : this->Bounds.Lower[i]);
  }
  return x;
}

StateMatrix DynamicalSystem::Equilibrated(
  const Linearisation& local, const Axes& axes, StateVector& rate) const
{
  StateMatrix jacobian = Among(local.Jacobian, axes);
  rate.resize(jacobian.rows());
  for (int k = 0; k < jacobian.rows(); ++k)
  {
    const double size = std::max(jacobian.row(k).cwiseAbs().maxCoeff(), this->Speeds[axes[k]]);
    jacobian.row(k) /= size;
    rate[k] = local.Rate[axes[k]] / size;
  }
  return jacobian;
}

StateVector DynamicalSystem::NewtonStep(const Linearisation& local, const Axes& axes) const
{
  StateVector rate;
  const StateMatrix jacobian = this->Equilibrated(local, axes, rate);
  // Even where there is no step, what a bound holds stays on it.
  const bool hasStep = jacobian.allFinite() && !axes.empty();
  return Spread(hasStep ? StateVector(-SolutionOf(jacobian, rate))
                        : StateVector::Constant(static_cast<Eigen::Index>(axes.size()), Infinity),
    axes, this->Size);
}

// Nothing is promised of weights outside the window. A variable's range is only a guess, but
// the clock's is the span in which it must be heeded.
double DynamicalSystem::StrideOf(const StateVector& x, const StateVector& change) const
{
  const auto outside = [&](int i) {
    return std::max({ this->Window.Lower[i] - x[i], x[i] - this->Window.Upper[i], 0.0 });
  };
  const double away = std::max({ outside(0), outside(1), outside(this->Inputs - 1) }) / 2;
  double stride = 0;
  for (const int i : this->Programs->IntricateAxes)
  {
    const double width = this->Window.Upper[i] - this->Window.Lower[i];
    const double longest =
      i == this->Clock ? LongestStride * width : LongestStride * (width + outside(i)) + away;
    stride = std::max(stride, std::abs(change[i]) / longest);
  }
  return stride;
}

std::string DynamicalSystem::PlaceText(const StateVector& x) const
{
  std::vector<std::string> words(this->Inputs);
  for (int i = 0; i < this->Inputs; ++i)
  {
    // Enough digits to tell places in the window apart, wherever that is.
    const int digits = 4 + static_cast<int>(std::log10(std::clamp(std::abs(x[i]), 1.0, 1e12)));
    words[i] =
      Text(std::setprecision(digits), std::abs(x[i]) < RestDistance ? 0 : this->Units[i] * x[i]);
  }
  return "(" + Listed(words) + ")";
}

std::string DynamicalSystem::PlaceText(const StateBox& box) const
{
  return MaxNorm(box.Width().head(this->Inputs)) < ClusterSize
    ? "near " + this->PlaceText(box.Centre())
    : "between " + this->PlaceText(box.Lower) + " and " + this->PlaceText(box.Upper);
}

}
