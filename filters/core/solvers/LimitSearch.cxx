#include "core/solvers/LimitSearch.h"

#include "core/solvers/integration/BatchIntegrator.h"

namespace hebbian
{
namespace
{

constexpr Index StepsBeforeCycles = 400;
constexpr Index MostStepsInBatch = 2000;

// The left eigenvectors that grow.
std::vector<StateVector> UnstableModesOf(const DynamicalSystem& system, const Root& root)
{
  const Axes axes = system.AxesOf(root.On.Free);
  const StateMatrix jacobian = Among(system.Linearised(root.Place).Jacobian, axes);
  std::vector<StateVector> modes;
  for (const Eigenpair& mode : EigenpairsOf(jacobian.transpose(), true))
  {
    if (mode.Value.real() > 0)
    {
      modes.push_back(Spread(mode.Direction(), axes, system.Size));
    }
  }
  return modes;
}

}

LimitSearch::LimitSearch(const DynamicalSystem& system, const FixedPointCatalog& points,
  const std::vector<Trap>& traps, CycleSource cycles, bool cyclesAreOutcomes)
  : System(system)
  , Cycles(std::move(cycles))
  , CyclesAreOutcomes(cyclesAreOutcomes)
{
  for (std::size_t k = 0; k < traps.size(); ++k)
  {
    const Equilibrium& point = points.Isolated[k];
    const FixedPoint& known = point.Point;
    if (known.Kind == Stability::Stable)
    {
      this->Destinations.push_back({ &point, traps[k], {} });
    }
    else if (known.Kind != Stability::Unstable)
    {
      this->Destinations.push_back({ &point, traps[k], UnstableModesOf(system, point.At) });
      this->FastestEscape =
        std::max(this->FastestEscape, known.HasJacobian ? known.GrowthRates[0] : 0);
    }
  }
  this->FastestEscape = this->FastestEscape > 0 ? this->FastestEscape : system.Speeds.maxCoeff();
}

const LimitSearch::Destination* LimitSearch::DestinationAt(const StateVector& x) const
{
  const auto found = std::find_if(this->Destinations.begin(), this->Destinations.end(),
    [&](const Destination& destination) { return destination.Near.Holds(x); });
  return found == this->Destinations.end() ? nullptr : &*found;
}

// What a step shows by itself: that the path is trapped, is on its way into a saddle, or has run
// away.
std::optional<Limit> LimitSearch::LimitAt(const Step& step, const Destination* near) const
{
  if (!near)
  {
    const auto distance = [&](const StateVector& x) { return this->System.DistanceOut(x); };
    return MaxNorm(step.Now) > RunawayDistance / 2 &&
        distance(step.Now) > std::max(RunawayDistance, distance(step.Before))
      ? std::optional(Limit{ Limit::Diverges })
      : std::nullopt;
  }
  const FixedPoint& point = near->Is->Point;
  const Limit there = { Limit::Converges, point.Weights, point.Outcome };
  if (point.Kind == Stability::Stable)
  {
    return there;
  }
  // Only symmetry keeps a path on a separatrix, so that no growing mode has more than rounding.
  const StateVector& centre = near->Is->At.Place;
  const auto isAbsent = [&](const StateVector& mode)
  {
    return std::abs(mode.dot(step.Now - centre)) <=
      32 * Epsilon * mode.cwiseAbs().dot(step.Now.cwiseAbs() + centre.cwiseAbs());
  };
  return near->Is->IsRegular && step.Count > 2 &&
      std::all_of(near->Unstable.begin(), near->Unstable.end(), isAbsent)
    ? std::optional(there)
    : std::nullopt;
}

template <class Path>
std::optional<Limit> LimitSearch::CycleEntered(
  const Step& step, const Path& path, bool heedsCycles) const
{
  // Many short steps more often creep towards a point than go round a cycle.
  const auto isLong = [&]
  { return step.Count > MostStepsInBatch || MaxNorm(step.Now - step.Before) > ClusterSize; };
  if (this->CyclesAreOutcomes || (heedsCycles && step.Count > StepsBeforeCycles && isLong()))
  {
    for (const auto& [patch, outcome] : this->Cycles())
    {
      if (patch.IsEntered(step.Before, step.Now, step.Length, path))
      {
        Limit limit = { Limit::Wanders, this->System.Unscaled(step.Now).Weights, outcome };
        limit.IsOnCycle = true;
        return limit;
      }
    }
  }
  return std::nullopt;
}

// A trap can be smaller than the steps' own error.
Limit LimitSearch::RestOf(const Integrator& path) const
{
  for (const Destination& destination : this->Destinations)
  {
    const Equilibrium& point = *destination.Is;
    if (MaxNorm(path.Current() - point.At.Place) <
      std::min(10 * RestDistance * this->System.ScaleAt(point.At.Place), point.Clearance / 4))
    {
      return { Limit::Converges, point.Point.Weights, point.Point.Outcome };
    }
  }
  Limit limit = { Limit::Converges, this->System.Unscaled(path.Current()).Weights };
  limit.IsUndecided = path.IsAtSink();
  return limit;
}

void LimitSearch::Record(const Step& step, Motion& motion) const
{
  const StateBox& window = this->System.Window;
  for (int i = 0; i < motion.Length.size(); ++i)
  {
    const auto near = [&](double x)
    { return std::clamp(x, window.Lower[i] - 1, window.Upper[i] + 1); };
    const double move = std::abs(near(step.Now[i]) - near(step.Before[i]));
    motion.Length[i] += move;
    motion.Moment[i] += move * (step.Time - step.Length / 2);
  }
}

StateVector LimitSearch::LingeringOf(const Motion& motion) const
{
  // A coordinate that hardly moves has no time to speak of, and a slow one no fine one.
  constexpr double leastMove = 0.1;
  const StateVector rates =
    (4 * this->System.Speeds.head(motion.Length.size())).cwiseMin(this->FastestEscape);
  return rates.array() * motion.Moment.array() / (motion.Length.array() + leastMove);
}

Limit LimitSearch::GoOn(const Step& last, double direction, bool heedsCycles, Motion& motion) const
{
  Integrator path(this->System, last.Now, direction, LimitTolerance);
  const auto within = [&] { return [&](double elapsed) { return path.Within(elapsed); }; };
  const int inputs = this->System.Inputs;
  // A degenerate point draws some paths in for ever, and others only for a while. This is how near
  // a path was, in all and in its weights, when it came beside one.
  std::optional<Reals<2>> arrival;
  std::optional<Limit> limit;
  while (!limit)
  {
    const Step step = { path.Previous(), path.Current(), last.Time + path.Time(), path.StepLength(),
      last.Count + path.Steps() };
    this->Record(step, motion);
    const Destination* near = direction > 0 ? this->DestinationAt(step.Now) : nullptr;
    limit = this->LimitAt(step, near);
    if (!limit && near && !near->Is->IsRegular)
    {
      const StateVector offset = step.Now - near->Is->At.Place;
      const Reals<2> now = { MaxNorm(offset), MaxNorm(offset.head(inputs)) };
      arrival = arrival.value_or(now);
      if (now[0] <= 1e-3 * (*arrival)[0] && now[1] <= 1e-3 * (*arrival)[1])
      {
        limit = { Limit::Converges, near->Is->Point.Weights };
      }
    }
    else
    {
      arrival.reset();
    }
    if (limit || (direction > 0 && (limit = this->CycleEntered(step, within, heedsCycles))))
    {
      break;
    }
    if (path.Steps() >= MostSteps)
    {
      limit = { Limit::Wanders };
      // A cycle or a drift would have used its steps to cover more time.
      const bool isStiff = path.Time() * this->System.Speeds.maxCoeff() < 1;
      limit->Trouble = isStiff ? Stop::Stiff : Stop::Completed;
      limit->IsUndecided = !isStiff && (heedsCycles || this->CyclesAreOutcomes);
    }
    else if (!path.Advance())
    {
      limit = { path.Trouble() == Stop::BlewUp ? Limit::Diverges : Limit::Wanders };
      limit->Trouble = path.Trouble();
    }
    else if (path.IsAtRest())
    {
      limit = direction > 0
        ? this->RestOf(path)
        : Limit{ Limit::Converges, this->System.Unscaled(path.Current()).Weights };
    }
  }
  limit->Work = path.Work();
  return *limit;
}

Limit LimitSearch::LimitOf(const State& start, double direction) const
{
  const StateVector x = this->System.Scaled(start);
  Motion unrecorded;
  return this->GoOn({ x, x, 0, 0, 0 }, direction, false, unrecorded);
}

void LimitSearch::FindLimits(
  const std::vector<State>& starts, const std::function<void(Index, const Limit&)>& take) const
{
  const bool heedsCycles = starts.size() > 1;
  const auto batch = std::make_unique<BatchIntegrator>(this->System, LimitTolerance);
  const StateVector none =
    StateVector::Zero(this->System.Size > this->System.Inputs ? this->System.Size : 0);
  std::vector<Motion> motions(Batch::Lanes, { none, none });
  const auto stepOf = [](const BatchIntegrator::Lane& lane) {
    return Step{ lane.Before, lane.Now, lane.Time, lane.Length, lane.Steps };
  };
  std::optional<Limit> found;
  batch->Run(
    starts,
    [&](const BatchIntegrator::Lane& lane)
    {
      const Step step = stepOf(lane);
      this->Record(step, motions[lane.Place]);
      const Destination* near = this->DestinationAt(lane.Now);
      // Most steps are early ones on the way. The other ends can wait.
      if (!near && !this->CyclesAreOutcomes && lane.Steps < 100)
      {
        return true;
      }
      const auto within = [&]
      { return [dense = batch->StepOf(lane)](double elapsed) { return dense.At(elapsed); }; };
      found = this->LimitAt(step, near);
      if (!found)
      {
        found = this->CycleEntered(step, within, heedsCycles);
      }
      return !found && lane.Steps < MostStepsInBatch && !(near && !near->Is->IsRegular) &&
        !batch->IsStiff(lane);
    },
    [&](const BatchIntegrator::Lane& lane)
    {
      Motion& motion = motions[lane.Place];
      Limit limit = found ? *found : this->GoOn(stepOf(lane), 1, heedsCycles, motion);
      found.reset();
      limit.Work += batch->WorkOf(lane);
      limit.Lingering = limit.Kind == Limit::Wanders ? none : this->LingeringOf(motion);
      motion = { none, none };
      take(lane.Path, limit);
    });
}

}
