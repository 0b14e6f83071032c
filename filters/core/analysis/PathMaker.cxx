#include "core/analysis/PathMaker.h"

#include "core/Checks.h"
#include "core/math/RoundNumbers.h"
#include "core/solvers/Jacobian.h"

namespace hebbian
{
namespace
{

void CheckSettings(const PathSettings& settings)
{
  CheckAtLeast("NumberOfSteps", settings.NumberOfSteps, 0);
  CheckPositive("TimeStep", settings.TimeStep);
  CheckChoice("Method", settings.Method, PathSettings::Accurate, PathSettings::Euler);
  CheckChoice("Direction", settings.Direction, PathSettings::Forward, PathSettings::Both);
}

State Between(const State& from, const State& to, double share)
{
  return { from.Weights + share * (to.Weights - from.Weights),
    from.Threshold + share * (to.Threshold - from.Threshold) };
}

// How far along a straight step a path first leaves the box; infinity if it does not.
double ExitShare(const State& from, const State& to, const Box& box)
{
  const Vector change = to.Weights - from.Weights;
  double share = Infinity;
  for (int i = 0; i < 3; ++i)
  {
    const double wall = change[i] > 0 ? box.Upper[i] : box.Lower[i];
    if (to.Weights[i] != wall && box.IsLeaving(i, to.Weights[i], change[i]))
    {
      share = std::min(share, std::max(0.0, (wall - from.Weights[i]) / change[i]));
    }
  }
  return share;
}

}

PathMaker::PathMaker(const Model& model, const PathSettings& settings, std::optional<double> now)
  : Given(model)
  , Dynamics(model.GetRule())
  , Settings(settings)
  , Judge(model, settings.OutcomeAt, settings.OutcomeTolerance)
  , Window(model.Window())
  , Now(now)
{
  CheckSettings(settings);
  for (Schedule* schedule : { &this->Ahead, &this->Behind })
  {
    schedule->Steps = settings.NumberOfSteps;
    schedule->TimeStep = settings.TimeStep;
    schedule->Tau = model.Tau();
    schedule->Direction = schedule == &this->Ahead ? 1 : -1;
    schedule->Insert(schedule->Direction * now.value_or(0));
    this->Dynamics.Tabulate(*schedule);
  }
}

Index PathMaker::UsualSize() const
{
  const int direction = this->Settings.Direction;
  const Index behind = direction == PathSettings::Forward ? 0 : this->Behind.Last();
  const Index ahead = direction == PathSettings::Backward ? 0 : this->Ahead.Last();
  return std::max<Index>(2, behind + 1 + ahead);
}

std::vector<double> PathMaker::SampleTimes(const PathSettings& settings, Index most)
{
  CheckSettings(settings);
  const Index steps = settings.NumberOfSteps;
  const Index first = settings.Direction == PathSettings::Forward ? 0 : -steps;
  const Index last = settings.Direction == PathSettings::Backward ? 0 : steps;
  const Index stride = (last - first) / most + 1;
  std::vector<double> times;
  for (Index k = first; k < last + stride; k += stride)
  {
    times.push_back(static_cast<double>(std::min(k, last)) * settings.TimeStep);
  }
  return times;
}

std::vector<std::string> PathMaker::Warnings(const Vector& start) const
{
  const bool isEuler = this->Settings.Method == PathSettings::Euler;
  // The scale of a user's data can take them by surprise, and make the start a far one.
  const bool isFromTable = this->Given.IsFromTable();
  const double stiffness = isEuler && isFromTable ? StiffnessAtStart(this->Dynamics, start) : 0;
  const double rate = std::max(LargestRate(this->Dynamics.MovingModes()), stiffness);
  const double stride = this->Settings.TimeStep / this->Given.Tau() * rate;
  // Exact paths are right at any step.
  if (isEuler ? stride <= 1 : (stride <= 5 || !isFromTable))
  {
    return {};
  }
  return { Text("TimeStep ", this->Settings.TimeStep, " is too long for a rate of ", rate,
    " per Tau", ": ",
    isEuler ? "Euler steps overshoot" : "the samples are exact, but jump over the learning",
    ". Try TimeStep = ",
    std::min(this->Given.SuitableTimeStep(), RoundDown(0.5 * this->Given.Tau() / rate)), ".") };
}

Ending PathMaker::TraceEuler(const State& start, PathWriter& writer) const
{
  const Rule& rule = this->Dynamics;
  const Schedule& times = writer.Times();
  const double step = times.TimeStep / times.Tau;
  State last = start;
  double now = 0;
  for (Index k = 1; k <= times.Last(); ++k)
  {
    const Drive drive = rule.AverageDrive(last.Weights);
    const State rate = rule.Rate(last, drive);
    const State next = times.Direction > 0
      ? rule.Step(last, drive, step)
      : State{ last.Weights - step * rate.Weights, last.Threshold - step * rate.Threshold };
    if (!next.Weights.allFinite() || !std::isfinite(next.Threshold))
    {
      return { last, rule.CauseOfFailure(last) };
    }

    const Box* window = writer.WatchedWindow();
    const double bound = times.Direction > 0 ? Infinity : ExitShare(last, next, rule.Bounds);
    const double exit = window ? ExitShare(last, next, *window) : Infinity;
    if (times.IsExtra(k))
    {
      const double share = (times.At(k) - now) / step;
      if (share < std::min(bound, exit))
      {
        writer.AddSample(k, Between(last, next, share));
      }
      ++k;
    }
    if (exit < Infinity)
    {
      const State state = Between(last, next, exit);
      writer.MarkExit(now + exit * step, { window->Snap(state.Weights), state.Threshold });
    }
    if (bound < Infinity)
    {
      last = Between(last, next, bound);
      last.Weights = rule.Bounds.Clamp(last.Weights);
      if (bound > 0)
      {
        writer.AddVertex(now + bound * step, last);
      }
      return { last, Stop::AtBound };
    }
    last = next;
    now = times.At(k);
    writer.AddSample(k, last);
  }
  return { last };
}

// One direction of a path, after its start has been written.
PathReport PathMaker::Run(const State& start, PathWriter& writer) const
{
  const Rule& rule = this->Dynamics;
  const double direction = writer.Times().Direction;
  const bool isEuler = this->Settings.Method == PathSettings::Euler;
  writer.Watch(this->Settings.StopAtWindow && !rule.IsBoxed() ? &this->Window : nullptr);
  const Ending ending = isEuler ? this->TraceEuler(start, writer) : rule.Trace(start, writer);

  // An exact limit is best taken from the start, since the end's rounding can lose a faint mode.
  const State& origin = isEuler || !rule.IsExact() ? ending.Last : start;
  Limit limit = { ending.Reason == Stop::BlewUp ? Limit::Diverges : Limit::Wanders };
  if (ending.Reason == Stop::TimeUp)
  {
    limit = rule.LimitOf(origin, direction);
  }

  PathReport report;
  report.Work = ending.Work + limit.Work;
  report.Result = this->Judge.Judge(ending.Last.Weights, limit);
  if (direction < 0 && this->Judge.JudgesLimits())
  {
    report.Result.Outcome = rule.LimitOf(start, 1).Outcome;
  }
  const bool isCut = limit.Kind == Limit::Diverges && writer.CutAtExit();
  // Back in time most paths blow up, and plain growth that overflows far out of sight is no news.
  const bool isExpected = ending.Reason == Stop::AtBound ||
    (ending.Reason == Stop::BlewUp && (direction < 0 || (isCut && rule.IsExact() && !isEuler)));
  report.Trouble = isExpected ? Stop::TimeUp : ending.Reason;
  return report;
}

PathReport PathMaker::Make(const Vector& start, const PathBuffer& buffer) const
{
  const State first = this->Dynamics.Begin(start);
  const int direction = this->Settings.Direction;
  PathWriter writer(direction == PathSettings::Forward ? this->Ahead : this->Behind, buffer);
  if (this->Now)
  {
    // The timeline's value may differ from the sample's in its last digits.
    const double slack = 1e-9 * this->Settings.TimeStep;
    direction == PathSettings::Backward ? writer.Show(std::min(*this->Now, 0.0) - slack, Infinity)
                                        : writer.Show(-Infinity, *this->Now + slack);
  }
  writer.AddSample(0, first);
  PathReport report = this->Run(first, writer);
  if (direction == PathSettings::Both)
  {
    const PathReport behind = report;
    writer.Reverse();
    writer.Continue(this->Ahead);
    report = this->Run(first, writer);
    report.Work += behind.Work;
    report.Trouble = report.Trouble == Stop::TimeUp ? behind.Trouble : report.Trouble;
  }
  writer.PadToLine(first);
  report.Size = writer.Size();
  return report;
}

}
