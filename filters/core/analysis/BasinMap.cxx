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
  , About(model.About())
  , Classifier(model, settings.OutcomeAt, settings.OutcomeTolerance)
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
  const bool judgesLimits = this->Classifier.JudgesLimits();
  PathWriter writer(this->UntilEnd);
  const Ending ending = judgesLimits ? Ending{ first } : solver.Trace(first, writer);
  // An exact limit is best taken from the start. Another is dear, and matters only by an attractor.
  Limit limit = { Limit::Wanders };
  if (!this->IsCostly() || judgesLimits ||
    this->Classifier.OutcomeNear(ending.Last.Weights) != NoOutcome)
  {
    limit = solver.LimitOf(this->IsCostly() ? ending.Last : first, 1);
  }
  if (work)
  {
    *work += 5 + limit.Work + ending.Work;
  }
  this->Count(limit.Work + ending.Work, judgesLimits ? limit.Trouble : ending.Reason);
  return ending.Reason == Stop::Completed
    ? this->Classifier.Classify(ending.Last.Weights, limit).Outcome
    : NoOutcome;
}

std::vector<BorderSurvey::Sample> BasinMap::SamplesOf(const std::vector<Vector>& starts) const
{
  std::vector<BorderSurvey::Sample> samples(starts.size());
  if (!this->Classifier.JudgesLimits() || !this->IsCostly())
  {
    std::transform(starts.begin(), starts.end(), samples.begin(),
      [&](const Vector& start) { return BorderSurvey::Sample{ this->OutcomeOf(start) }; });
    return samples;
  }
  std::vector<State> states(starts.size());
  std::transform(starts.begin(), starts.end(), states.begin(),
    [&](const Vector& start) { return this->Dynamics.Begin(start); });
  this->Solution.FindLimits(states,
    [&](Index k, const Limit& limit)
    {
      samples[k] = { limit.Outcome, limit.IsOnCycle, limit.Lingering };
      this->Count(limit.Work, limit.Trouble);
      if (limit.IsUndecided)
      {
        const std::lock_guard<std::mutex> lock(this->Undecided->Mutex);
        std::optional<Box>& place = this->Undecided->Place;
        place = place.value_or(Box{ starts[k], starts[k] });
        place->Include(starts[k]);
      }
    });
  return samples;
}

double BasinMap::SettlingTimeOf(const Vector& start) const
{
  const Solver& solver = this->Solution;
  const State first = this->Dynamics.Begin(start);
  const Limit limit = solver.LimitOf(first, 1);
  this->Count(solver.Traits().LimitsPerSettlingTime * limit.Work);
  const double time = limit.Kind == Limit::Converges
    ? this->UntilEnd.Tau * solver.SettlingTime(first, limit.Weights, this->Classifier.Radii())
    : Infinity;
  return time < Infinity ? time : -1;
}

std::vector<std::string> BasinMap::Warnings() const
{
  if (this->Trouble != Stop::Completed)
  {
    return { Text(
      "Some starts are grey only because their paths ended early: ", Explanation(this->Trouble)) };
  }
  const std::optional<Box>& place = this->Undecided->Place;
  if (!place)
  {
    return {};
  }
  const auto text = [&](const Vector& w)
  { return "(" + Listed(w.head(this->Dynamics.Inputs)) + ")"; };
  return { Text("Some starts between ", text(place->Lower), " and ", text(place->Upper),
    " are grey only because their fate is undecided: their paths did not run away, nor reach a "
    "known point or cycle. They may be chaotic, very slow, or bound for a point outside Window.") };
}

void BasinMap::Count(double work, Stop trouble) const
{
  if (trouble == Stop::Stiff || trouble == Stop::Inexact || trouble == Stop::Undefined)
  {
    this->Trouble = trouble;
  }
  if (this->Charged && this->IsCostly())
  {
    this->Charged->Spend(work, this->Remedy, 1);
  }
}

double BasinMap::StartsFor(const Grid& grid) const
{
  const auto side = static_cast<double>(grid.Resolution);
  if (this->SearchesRows())
  {
    return side * std::min(side, 30.0);
  }
  return this->CanSurvey(grid) ? BorderSurvey::StartsFor(side) : grid.Size();
}

// With variables, an island may come of a narrow feature, which no path beside it feels, or of
// where paths are at the end. Then each start is followed, if the rule is cheap enough for that.
bool BasinMap::CanSurvey(const Grid& grid) const
{
  constexpr double cheap = 20;
  return grid.Inputs == 2 && this->IsCostly() &&
    (this->Dynamics.Variables().empty() || this->About.Cost > cheap ||
      (this->Classifier.JudgesLimits() && this->About.HasPlainStart &&
        !this->Solution.MayHaveNarrowFeatures()));
}

void BasinMap::Prepare(const Executor* executor, const Grid& grid, Range columns, Range rows)
{
  if (!this->CanSurvey(grid) || this->Possible.size() == 1 || columns.Size() <= 0 ||
    rows.Size() <= 0)
  {
    return;
  }
  const BorderSurvey::Pixel size = { columns.Size(), rows.Size() };
  const Eigen::Array2d first(static_cast<double>(columns.Begin), static_cast<double>(rows.Begin));
  std::vector<Vector> places;
  for (const FixedSet& set : this->Solution.FixedSets(grid.Window))
  {
    places.push_back(set[set.size() / 2].Weights);
  }
  for (const Cycle* cycle : this->Solution.AttractingCycles())
  {
    places.push_back(cycle->Path[0].Weights);
  }
  std::vector<BorderSurvey::Pixel> landmarks;
  for (const Vector& w : places)
  {
    const Eigen::Array2d place = (w - grid.Window.Lower).head<2>().array() /
        (grid.Window.Upper - grid.Window.Lower).head<2>().array() * (grid.Resolution - 1) -
      first;
    for (int near = 0; near < 16 && place.abs().maxCoeff() < 1e9; ++near)
    {
      landmarks.push_back({ static_cast<Index>(std::floor(place[0])) - 1 + near % 4,
        static_cast<Index>(std::floor(place[1])) - 1 + near / 4 });
    }
  }
  this->FirstRow = rows.Begin;
  this->Survey.emplace(executor, size, landmarks, !this->Dynamics.Variables().empty(),
    [&](const std::vector<BorderSurvey::Pixel>& pixels)
    {
      std::vector<Vector> starts(pixels.size());
      std::transform(pixels.begin(), pixels.end(), starts.begin(),
        [&](const auto& pixel)
        { return grid.Point(columns.Begin + pixel[0], rows.Begin + pixel[1], 0); });
      return this->SamplesOf(starts);
    });
}

bool BasinMap::SearchesRows() const
{
  return this->Classifier.JudgesLimits() && this->Solution.Traits().HasIntervalBasins;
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
  if (this->Survey && this->Survey->IsComplete())
  {
    this->Survey->FillRow(j - this->FirstRow, outcomes);
    return;
  }
  if (!this->SearchesRows())
  {
    std::vector<Vector> starts(end + 1);
    for (Index offset = 0; offset <= end; ++offset)
    {
      starts[offset] = grid.Point(first + offset, j, k);
    }
    for (const BorderSurvey::Sample& sample : this->SamplesOf(starts))
    {
      *outcomes++ = sample.Outcome;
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
    const Vector start = sample.TypicalPoint(id);
    this->OutcomeOf(start, &outcomeWork);
    if (withSettlingTime)
    {
      const double limitWork = 5 + this->Solution.LimitOf(this->Dynamics.Begin(start), 1).Work;
      settlingWork += this->Solution.Traits().LimitsPerSettlingTime * limitWork;
    }
  }
  const double evaluated = this->StartsFor(grid) / grid.Size();
  return 0.1 + (evaluated * outcomeWork + settlingWork) / sample.Size();
}

}
