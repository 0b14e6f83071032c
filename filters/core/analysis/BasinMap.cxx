#include "core/analysis/BasinMap.h"

#include "core/Checks.h"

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

BasinMap::BasinMap(const Model& model)
  : BasinMap(model, static_cast<int>(OutcomeAt::Limit), 0, 0)
{
}

BasinMap::BasinMap(const Model& model, int outcomeAt, double duration, double tolerance)
  : Dynamics(model.GetRule())
  , Judge(model, outcomeAt, tolerance)
{
  CheckNotNegative("Duration", duration);
  this->UntilEnd.Steps = duration > 0 ? 1 : 0;
  this->UntilEnd.TimeStep = duration;
  this->UntilEnd.Tau = model.Tau();
  this->Dynamics.Tabulate(this->UntilEnd);
  this->Possible = this->Dynamics.Outcomes();
}

int BasinMap::OutcomeOf(const Vector& start, double* work) const
{
  const Rule& rule = this->Dynamics;
  if (this->Possible.size() == 1)
  {
    return NoOutcome;
  }
  const State first = rule.Begin(start);
  // Where the attractors are known, being near one does not depend on the limit.
  const bool needsLimit = this->Judge.JudgesLimits() || rule.IsExact();
  const Limit limit = needsLimit ? rule.LimitOf(first, 1) : Limit{ Limit::Wanders };
  PathWriter writer(this->UntilEnd);
  const Ending ending = this->Judge.JudgesLimits() ? Ending{ first } : rule.Trace(first, writer);
  if (work)
  {
    *work += 5 + limit.Work + ending.Work;
  }
  return ending.Reason == Stop::TimeUp ? this->Judge.Judge(ending.Last.Weights, limit).Outcome
                                       : NoOutcome;
}

double BasinMap::SettlingTimeOf(const Vector& start) const
{
  const Rule& rule = this->Dynamics;
  const State first = rule.Begin(start);
  const Limit limit = rule.LimitOf(first, 1);
  const double time = limit.Kind == Limit::Converges
    ? this->UntilEnd.Tau * rule.SettlingTime(first, limit.Weights, this->Judge.Radius())
    : Infinity;
  return time < Infinity ? time : -1;
}

bool BasinMap::SearchesRows() const
{
  return this->Judge.JudgesLimits() && this->Dynamics.HasIntervalBasins();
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
      const double limitWork = 5 + this->Dynamics.LimitOf(this->Dynamics.Begin(start), 1).Work;
      settlingWork += (this->Dynamics.IsExact() ? 15 : 3) * limitWork;
    }
  }
  const double evaluated =
    this->SearchesRows() ? std::min(1.0, 30 / static_cast<double>(grid.Resolution)) : 1;
  return 0.1 + (evaluated * outcomeWork + settlingWork) / sample.Size();
}

}
