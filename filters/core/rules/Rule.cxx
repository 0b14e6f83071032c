#include "core/rules/Rule.h"

#include "core/math/Polytope.h"
#include "core/math/Roots.h"

#include <set>

namespace hebbian
{
namespace
{

Matrix CorrelationsOf(const Parameters& given)
{
  const double q = given.Correlation;
  const auto [q11, q22, q33, q12, q23, q13] = given.UseCorrelationMatrix
    ? given.CorrelationMatrix
    : std::array<double, 6>{ 1, 1, 1, q, q, q };
  Matrix matrix;
  matrix << q11, q12, q13, q12, q22, q23, q13, q23, q33;
  if (given.NumberOfInputs == 2)
  {
    matrix.row(2).setZero();
    matrix.col(2).setZero();
  }
  return matrix;
}

}

Rule::Rule(const Parameters& given, double lower, double upper)
  : Inputs(given.NumberOfInputs)
  , Q(CorrelationsOf(given))
  , Modes(SpectrumOf(this->Q, AllWeights(this->Inputs)))
  , Bounds(Box::Cube(this->Inputs, lower, upper))
{
}

Box Rule::Window() const
{
  return this->IsBoxed() ? this->Bounds
                         : Box::Cube(this->Inputs, -1.5 * this->Scale(), 1.5 * this->Scale());
}

double Rule::Scale() const
{
  return this->IsBoxed() ? this->Bounds.Upper[0] - this->Bounds.Lower[0] : 1;
}

Vector Rule::Flow(const Vector& w) const
{
  Vector flow = this->Drift(w);
  for (int i = 0; i < this->Inputs; ++i)
  {
    flow[i] = this->Bounds.IsLeaving(i, w[i], flow[i]) ? 0 : flow[i];
  }
  return flow;
}

void Rule::Flows(const double* points, Index count, double* flows) const
{
  for (Index k = 0; k < count; ++k)
  {
    Vector::Map(flows + 3 * k) = this->Flow(Vector::Map(points + 3 * k));
  }
}

State Rule::Step(const State& state, const Drive& drive, double step) const
{
  const State rate = this->Rate(state, drive);
  return { this->Bounds.Clamp(state.Weights + step * rate.Weights),
    state.Threshold + step * rate.Threshold };
}

State Rule::Learn(State state, const Vector* patterns, Index count, double step) const
{
  for (const Vector* pattern = patterns; pattern < patterns + count; ++pattern)
  {
    const double response = state.Weights.dot(*pattern);
    state = this->Step(state, { response * *pattern, response * response, pattern }, step);
  }
  return state;
}

double Rule::SettlingTime(const State& start, const Vector& limit, double radius) const
{
  const auto closeness = [&](double t)
  {
    Schedule schedule;
    schedule.Steps = t > 0 ? 1 : 0;
    schedule.TimeStep = t;
    PathWriter writer(schedule);
    return radius - (this->Trace(start, writer).Last.Weights - limit).norm();
  };
  return RisingRoot(closeness, 0, Infinity, 1 / this->FastestRate());
}

const std::vector<FixedPoint>& Rule::Attractors() const
{
  static const std::vector<FixedPoint> none;
  return none;
}

std::vector<int> Rule::Outcomes() const
{
  std::set<int> outcomes = { NoOutcome };
  for (const FixedPoint& attractor : this->Attractors())
  {
    outcomes.insert(attractor.Outcome);
  }
  return { outcomes.begin(), outcomes.end() };
}

std::string Rule::OutcomeLabel(int outcome) const
{
  constexpr std::array<const char*, 8> ofThree = { "all low", "input 1 wins", "input 2 wins",
    "inputs 1, 2 win", "input 3 wins", "inputs 1, 3 win", "inputs 2, 3 win", "all high" };
  return outcome < FirstNumberedOutcome ? OutcomeName(outcome)
                                        : ofThree.at(outcome - FirstNumberedOutcome);
}

int Rule::OutcomeWithHigh(WeightSet high) const
{
  constexpr std::array<int, 4> ofTwo = { BothLow, FirstInputWins, SecondInputWins, BothHigh };
  const auto bits = static_cast<int>((high & AllWeights(this->Inputs)).to_ulong());
  return this->Inputs == 2 ? ofTwo[bits] : FirstNumberedOutcome + bits;
}

std::vector<FixedSet> Rule::NullSets(const Box& window) const
{
  Matrix moving = Matrix::Identity();
  for (const Mode& mode : this->Modes)
  {
    if (mode.Rate == 0)
    {
      moving -= mode.Projector;
    }
  }
  const FixedPoint origin = Judged(Vector::Zero(), Eigenvalues(this->Modes));
  const std::vector<Vector> points = SolutionSet(moving, Vector::Zero(), window);
  return { points.size() > 1 ? Spread(origin, points) : FixedSet{ origin } };
}

}
