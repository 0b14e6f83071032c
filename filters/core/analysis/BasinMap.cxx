#include "core/analysis/BasinMap.h"

#include <utility>

namespace hebbian
{
namespace
{

// Where to look next between two known outcomes: beside a border that is expected there, then
// ever farther from one that was missed, and otherwise in the middle.
Index NextProbe(Index left, Index right, const std::vector<Index>& expected)
{
  Index probe = left + (right - left) / 2;
  Index nearest = probe - left;
  for (const Index border : expected)
  {
    if (left < border && border <= right)
    {
      return border < right ? border : border - 1;
    }
    const Index miss = border <= left ? left - border + 1 : border - right;
    if (miss < nearest)
    {
      nearest = miss;
      probe = border <= left ? left + miss : right - miss;
    }
  }
  return probe;
}

// Fills the gap between two known outcomes. Equal ones span a basin, unless they are grey.
template <class OutcomeFunction>
void FillBetween(
  Index left, Index right, int* outcomes, const OutcomeFunction& outcomeAt, BorderTrail& trail)
{
  if (outcomes[left] == outcomes[right] && outcomes[left] != NoOutcome)
  {
    std::fill(outcomes + left, outcomes + right, outcomes[right]);
  }
  else if (right - left > 1)
  {
    const Index probe = NextProbe(left, right, trail.Expected);
    outcomes[probe] = outcomeAt(probe);
    FillBetween(left, probe, outcomes, outcomeAt, trail);
    FillBetween(probe, right, outcomes, outcomeAt, trail);
  }
  else if (outcomes[left] != outcomes[right])
  {
    trail.Found.push_back(right);
  }
}

}

BasinMap::BasinMap(const Model& model, const BasinSettings& settings)
  : Dynamics(model.GetEquation())
  , Solution(model.GetSolver())
  , Umpire(model, settings.OutcomeAt, settings.OutcomeTolerance)
{
  Checked(settings);
  this->UntilEnd.Steps = settings.Duration > 0 ? 1 : 0;
  this->UntilEnd.TimeStep = settings.Duration;
  this->UntilEnd.Tau = model.Tau();
  this->Solution.Tabulate(this->UntilEnd);
  this->Possible = this->Solution.Outcomes();
}

int BasinMap::OutcomeOf(const Vector& start, double* work) const
{
  const Solver& solver = this->Solution;
  if (this->Possible.size() == 1)
  {
    return NoOutcome;
  }
  const State first = this->Dynamics.Begin(start);
  // Where the attractors are known, being near one does not depend on the limit.
  const bool needsLimit = this->Umpire.JudgesLimits() || solver.Traits().HasClosedForm;
  const Limit limit = needsLimit ? solver.LimitOf(first, 1) : Limit{ Limit::Wanders };
  PathWriter writer(this->UntilEnd);
  const Ending ending = this->Umpire.JudgesLimits() ? Ending{ first } : solver.Trace(first, writer);
  const Stop trouble = this->Umpire.JudgesLimits() ? limit.Trouble : ending.Reason;
  if (trouble == Stop::Stiff || trouble == Stop::Inexact)
  {
    this->Trouble = trouble;
  }
  if (work)
  {
    *work += 5 + limit.Work + ending.Work;
  }
  return ending.Reason == Stop::Completed
    ? this->Umpire.VerdictOn(ending.Last.Weights, limit).Outcome
    : NoOutcome;
}

double BasinMap::SettlingTimeOf(const Vector& start) const
{
  const Solver& solver = this->Solution;
  const State first = this->Dynamics.Begin(start);
  const Limit limit = solver.LimitOf(first, 1);
  const double time = limit.Kind == Limit::Converges
    ? this->UntilEnd.Tau * solver.SettlingTime(first, limit.Weights, this->Umpire.Radius())
    : Infinity;
  return time < Infinity ? time : -1;
}

std::vector<std::string> BasinMap::Warnings() const
{
  if (this->Trouble == Stop::Completed)
  {
    return {};
  }
  return { Text(
    "Some starts are grey only because their paths ended early: ", Explanation(this->Trouble)) };
}

bool BasinMap::SearchesRows() const
{
  return this->Umpire.JudgesLimits() && this->Solution.Traits().HasIntervalBasins;
}

void BasinMap::FillRow(const Grid& grid, Index first, Index last, Index j, Index k, int* outcomes,
  BorderTrail& trail) const
{
  Vector start = grid.Point(0, j, k);
  const auto outcomeAt = [&](Index offset)
  {
    start[0] = grid.Coordinate(0, first + offset);
    return this->OutcomeOf(start);
  };
  const Index end = last - first;
  if (this->Possible.size() == 1)
  {
    std::fill_n(outcomes, end + 1, NoOutcome);
    return;
  }
  if (!this->SearchesRows())
  {
    for (Index offset = 0; offset <= end; ++offset)
    {
      outcomes[offset] = outcomeAt(offset);
    }
    return;
  }

  const std::vector<Index> before = std::exchange(trail.Found, {});
  outcomes[0] = outcomeAt(0);
  outcomes[end] = outcomeAt(end);
  FillBetween(0, end, outcomes, outcomeAt, trail);
  // Each border is expected to go on as it has come.
  trail.Expected = trail.Found;
  for (std::size_t b = 0; b < before.size() && before.size() == trail.Found.size(); ++b)
  {
    trail.Expected[b] += trail.Found[b] - before[b];
  }
}

double BasinMap::WorkPerPoint(const Grid& grid, bool withSettlingTime) const
{
  const Grid sample = { grid.Window, grid.Inputs, grid.Inputs == 2 ? 4 : 3 };
  double outcomeWork = 0;
  double settlingWork = 0;
  for (Index id = 0; id < static_cast<Index>(sample.Size()); ++id)
  {
    // Off the diagonals and the window's edge, where paths are not typical.
    const Vector start = sample.Point(id) * 0.77 +
      grid.Window.Lower.cwiseProduct(Vector(0.1, 0.13, 0.16)) +
      grid.Window.Upper.cwiseProduct(Vector(0.13, 0.1, 0.07));
    this->OutcomeOf(start, &outcomeWork);
    if (withSettlingTime)
    {
      const double limitWork = 5 + this->Solution.LimitOf(this->Dynamics.Begin(start), 1).Work;
      settlingWork += this->Solution.Traits().LimitsPerSettlingTime * limitWork;
    }
  }
  const double evaluated =
    this->SearchesRows() ? std::min(1.0, 30 / static_cast<double>(grid.Resolution)) : 1;
  return 0.1 + (evaluated * outcomeWork + settlingWork) / sample.Size();
}

}
