#include "core/solvers/NumericalSolver.h"

#include "core/base/Lazy.h"
#include "core/solvers/LimitSearch.h"
#include "core/solvers/cycles/CycleCatalog.h"
#include "core/solvers/equilibria/Continua.h"
#include "core/solvers/equilibria/Krawczyk.h"
#include "core/solvers/integration/BatchIntegrator.h"
#include "core/solvers/integration/VariableRanges.h"

namespace hebbian
{
namespace
{

// A path that is far from done after very many steps is chattering, or too quick to follow.
bool IsOverBudget(const Integrator& path, double duration)
{
  const auto steps = static_cast<double>(path.Steps());
  return steps > 3e6 || (steps > 3e4 && steps * duration > 3e7 * path.Time());
}

}

class NumericalSolver::Parts
{
public:
  Parts(const RuleEquation& rule, Box window, bool cyclesAreOutcomes, double typicalWeight)
    : CyclesAreOutcomes(cyclesAreOutcomes)
    , Dynamics(rule)
    , Window(std::move(window))
    , TypicalWeight(typicalWeight)
  {
  }

  const DynamicalSystem& System() const
  {
    return this->MadeSystem.Get([&] { return SystemOf(this->Dynamics, this->Window); });
  }
  const FixedPointCatalog& Points() const
  {
    return this->MadePoints.Get(
      [&] { return FixedPointCatalog(this->Dynamics, this->System(), this->TypicalWeight); });
  }
  const CycleCatalog& Orbits() const
  {
    return this->MadeOrbits.Get([&]
      { return CycleCatalog(this->Dynamics, this->System(), this->Points(), this->PointTraps()); });
  }
  /// Stable cycles are numbered after the points, if they are outcomes.
  const std::vector<Cycle>& Cycles() const
  {
    return this->MadeCycles.Get(
      [&]
      {
        int outcome = FirstNumberedOutcome + static_cast<int>(this->Points().Attractors.size());
        std::vector<Cycle> cycles;
        for (const auto& [orbit, patch] : this->Orbits().Found)
        {
          const bool isOutcome = this->CyclesAreOutcomes && orbit.Loop.Kind == Stability::Stable;
          cycles.emplace_back(orbit.Loop).Outcome = isOutcome ? outcome++ : NoOutcome;
        }
        return cycles;
      });
  }
  const LimitSearch& Limits() const
  {
    const auto traps = [this]() -> const auto&
    {
      return this->CycleTraps();
    };
    return this->MadeLimits.Get(
      [&]
      {
        return LimitSearch(
          this->System(), this->Points(), this->PointTraps(), traps, this->CyclesAreOutcomes);
      });
  }

  const bool CyclesAreOutcomes;

private:
  const std::vector<Trap>& PointTraps() const
  {
    return this->MadePointTraps.Get(
      [&] { return TrapsRound(this->System(), this->Points().Isolated); });
  }
  const std::vector<TrappedCycle>& CycleTraps() const
  {
    return this->MadeTraps.Get(
      [&]
      {
        std::vector<TrappedCycle> traps;
        for (std::size_t k = 0; k < this->Cycles().size(); ++k)
        {
          if (const Cycle& cycle = this->Cycles()[k]; cycle.Kind == Stability::Stable)
          {
            traps.push_back({ this->Orbits().Found[k].Patch, cycle.Outcome });
          }
        }
        return traps;
      });
  }

  const RuleEquation& Dynamics;
  Box Window;
  double TypicalWeight;
  Lazy<DynamicalSystem> MadeSystem;
  Lazy<FixedPointCatalog> MadePoints;
  Lazy<std::vector<Trap>> MadePointTraps;
  Lazy<CycleCatalog> MadeOrbits;
  Lazy<std::vector<Cycle>> MadeCycles;
  Lazy<std::vector<TrappedCycle>> MadeTraps;
  Lazy<LimitSearch> MadeLimits;
};

NumericalSolver::NumericalSolver(
  const RuleEquation& rule, const Box& window, bool cyclesAreOutcomes, double typicalWeight)
  : Solver(rule)
  , Made(std::make_unique<Parts>(rule, window, cyclesAreOutcomes, typicalWeight))
{
  this->Assumptions.HasClosedForm = false;
  this->Assumptions.BorderHalvings = 10;
  this->Assumptions.WorkOfFixedSets = 5e5;
  this->Assumptions.LimitsPerSettlingTime = 3;
}

NumericalSolver::~NumericalSolver() = default;

const std::vector<FixedPoint>& NumericalSolver::Attractors() const
{
  return this->Made->Points().Attractors;
}

const std::vector<Cycle>& NumericalSolver::Cycles() const
{
  return this->Made->Cycles();
}

std::vector<const Cycle*> NumericalSolver::AttractingCycles() const
{
  std::vector<const Cycle*> attracting;
  for (const Cycle& cycle : this->Made->CyclesAreOutcomes ? this->Cycles() : this->Solver::Cycles())
  {
    if (cycle.Outcome != NoOutcome)
    {
      attracting.push_back(&cycle);
    }
  }
  return attracting;
}

bool NumericalSolver::MayHaveNarrowFeatures() const
{
  return !this->Made->System().Field().IntricateAxes.empty();
}

std::vector<std::string> NumericalSolver::Doubts(bool withContinua) const
{
  const FixedPointCatalog& points = this->Made->Points();
  const bool isSilent = points.Doubt.empty() || (!points.OnContinua.empty() && !withContinua);
  return isSilent ? std::vector<std::string>() : std::vector{ points.Doubt };
}

std::vector<std::string> NumericalSolver::DoubtsOfCycles(bool withChaos) const
{
  const CycleCatalog& cycles = this->Made->Orbits();
  const bool isSilent = cycles.Doubt.empty() || (cycles.IsChaotic && !withChaos);
  return isSilent ? std::vector<std::string>() : std::vector{ cycles.Doubt };
}

std::vector<FixedSet> NumericalSolver::FixedSets(const Box& window) const
{
  const DynamicalSystem& system = this->Made->System();
  const FixedPointCatalog& points = this->Made->Points();
  std::vector<FixedSet> sets;
  for (const std::vector<Root>& line : FollowContinua(
         system, points.OnContinua, system.IsBoxed() ? system.Bounds : system.Scaled(window)))
  {
    std::transform(line.begin(), line.end(), std::back_inserter(sets.emplace_back()),
      [&](const Root& root) { return ClassifyOnContinuum(system, root); });
  }
  for (const Equilibrium& point : points.Isolated)
  {
    sets.push_back({ point.Point });
  }
  return sets;
}

Ending NumericalSolver::Trace(const State& start, PathWriter& writer) const
{
  const DynamicalSystem& system = this->Made->System();
  const SampleTimes& times = writer.Times();
  const double duration = times.At(times.Last());
  Integrator path(system, system.Scaled(start), times.Direction, PathTolerance);
  Ending ending = { start };
  double written = 0;
  Index next = 1;
  const auto writeSamplesUpTo = [&](double t)
  {
    for (; next <= times.Last() && times.At(next) <= t; ++next)
    {
      written = times.At(next);
      ending.Last = system.Unscaled(path.At(written));
      writer.AddSample(next, ending.Last);
    }
  };
  while (next <= times.Last())
  {
    if (IsOverBudget(path, duration) || !path.Advance())
    {
      ending.Reason = path.Trouble() == Stop::Completed ? Stop::Stiff : path.Trouble();
      break;
    }
    if (const Box* window = writer.WatchedWindow())
    {
      if (const double exit = path.ExitTime(system.Scaled(*window)); exit <= duration)
      {
        writeSamplesUpTo(exit);
        const State state = exit > 0 ? system.Unscaled(path.At(exit)) : start;
        writer.MarkExit(exit, { window->Snap(state.Weights), state.Variables });
      }
    }
    writeSamplesUpTo(path.Time());
    if (path.EndsAtEvent() && next <= times.Last() && path.Time() > written * (1 + 1e-12))
    {
      written = path.Time();
      ending.Last = system.Unscaled(path.Current());
      writer.AddVertex(written, ending.Last);
    }
  }
  ending.Work = path.Work();
  return ending;
}

std::vector<std::optional<Ending>> NumericalSolver::TraceTogether(
  const std::vector<State>& starts, std::vector<PathWriter>& writers) const
{
  const DynamicalSystem& system = this->Made->System();
  std::vector<std::optional<Ending>> endings(starts.size());
  if (!writers.empty() && writers[0].Times().Last() == 0)
  {
    std::transform(starts.begin(), starts.end(), endings.begin(),
      [](const State& start) { return Ending{ start }; });
    return endings;
  }
  std::vector<std::pair<Index, double>> next(writers.size());
  std::transform(writers.begin(), writers.end(), next.begin(),
    [](const PathWriter& writer) { return std::pair(1, writer.Times().At(1)); });
  const auto batch = std::make_unique<BatchIntegrator>(system, PathTolerance);
  batch->Run(
    starts,
    [&](const BatchIntegrator::Lane& lane)
    {
      auto& [k, time] = next[lane.Path];
      if (time <= lane.Time)
      {
        PathWriter& writer = writers[lane.Path];
        const SampleTimes& times = writer.Times();
        const DenseOutput step = batch->StepOf(lane);
        for (; k <= times.Last() && time <= lane.Time; time = times.At(++k))
        {
          const State state = system.Unscaled(step.At(lane.Length - (lane.Time - time)));
          writer.AddSample(k, state);
          if (k == times.Last())
          {
            endings[lane.Path] = { state, Stop::Completed, batch->WorkOf(lane) };
          }
        }
      }
      return !endings[lane.Path] && lane.Steps < 500 + 8 * k;
    },
    [](const BatchIntegrator::Lane&) {});
  return endings;
}

void NumericalSolver::FindLimits(
  const std::vector<State>& starts, const std::function<void(Index, const Limit&)>& take) const
{
  this->Made->Limits().FindLimits(starts, take);
}

Limit NumericalSolver::LimitOf(const State& start, double direction) const
{
  return this->Made->Limits().LimitOf(start, direction);
}

double NumericalSolver::SettlingTime(
  const State& start, const Vector& limit, const Vector& radii) const
{
  const DynamicalSystem& system = this->Made->System();
  const auto distance = [&](const StateVector& x)
  { return DistanceInRadii(system.Unscaled(x).Weights - limit, radii); };
  Integrator path(system, system.Scaled(start), 1, LimitTolerance);
  bool wasInside = distance(path.Current()) <= 1;
  double entry = 0;
  // A spiral passes in and out, so the path is followed until it is well inside.
  while (distance(path.Current()) > 0.05 && !path.IsAtRest() &&
    path.Steps() < 2 * LimitSearch::MostSteps && path.Advance())
  {
    const bool isInside = distance(path.Current()) <= 1;
    if (isInside && !wasInside)
    {
      entry =
        Onset([&](double t) { return distance(path.At(t)) <= 1; }, path.StepStart(), path.Time());
    }
    wasInside = isInside;
  }
  if (wasInside)
  {
    return entry;
  }
  return Infinity;
}

std::vector<Vector> FixedPointsRoundOrigin(const RuleEquation& rule, double typicalWeight)
{
  const DynamicalSystem system =
    SystemOf(rule, Box::Cube(rule.Inputs, -2 * typicalWeight, 2 * typicalWeight));
  std::vector<Vector> points;
  for (const Root& root : RootsFrom(system, SeedsRoundOrigin(rule, system, typicalWeight)))
  {
    if (ProveRootAt(system, root.Place, system.AxesOf(root.On.Free)))
    {
      points.push_back(system.Unscaled(root.Place).Weights);
    }
  }
  return points;
}

}
