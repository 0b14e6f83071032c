#include "core/solvers/NumericalSolver.h"

#include "core/math/Roots.h"
#include "core/solvers/FixedPointSearch.h"
#include "core/solvers/Integrator.h"

namespace hebbian
{
namespace
{

constexpr Index MostStepsToLimit = 10000;
// Growth by this factor counts as unbounded.
constexpr double Runaway = 1e30;

// A path that needs far more steps than its length in time calls for is stiff.
bool IsOverBudget(const Integrator& integrator, double rate)
{
  const double allowed = std::min(30000 + 1000 * integrator.Time() * std::max(1.0, rate), 3e6);
  return static_cast<double>(integrator.Steps()) > allowed;
}

}

struct NumericalSolver::Portrait
{
  /// A path that comes this close to the point is taken to end there.
  struct Trap
  {
    Phase Centre;
    double Radius;
    const FixedPoint* Point;
  };

  Portrait(const RuleEquation& rule, double scale)
    : Search(rule, scale)
  {
    for (const FixedPoint& point : this->Search.Isolated())
    {
      double clearance = std::max(Largest(point.Weights), scale);
      for (const FixedPoint& other : this->Search.Isolated())
      {
        const double distance = Largest(other.Weights - point.Weights);
        clearance = distance > 0 ? std::min(clearance, distance) : clearance;
      }
      const Phase centre = PhaseOf(rule.StateAt(point.Weights));
      if (point.Kind == Stability::Stable)
      {
        this->Attractors.push_back(point);
        this->Traps.push_back({ centre, 1e-3 * clearance, &point });
      }
      else
      {
        // Only a path that heads exactly for a saddle at the origin can come this close to it.
        const double share = point.Kind == Stability::Neutral ? 1e-6 : 1e-100;
        this->Traps.push_back({ centre, share * clearance, &point });
      }
    }
  }

  const FixedPoint* TrapOf(
    const RuleEquation& rule, const State& state, const State& start, bool isAtRest) const
  {
    for (const Trap& trap : this->Traps)
    {
      // Where attraction is weaker than linear, a path seems to rest while still some way off.
      const bool isStable = trap.Point->Kind == Stability::Stable;
      const double radius = (isStable && isAtRest ? 30 : 1) * trap.Radius;
      const auto holds = [&](const State& where)
      {
        // The threshold has other units than the weights, and follows them.
        return Largest(where.Weights - trap.Centre.head<3>()) < radius &&
          std::abs(where.Threshold - trap.Centre[3]) < 0.01 * (1 + trap.Centre[3]);
      };
      // Any but a stable point has to be approached, since a path that is beside it may leave.
      const auto approaches = [&] {
        return !holds(start) &&
          rule.Flow(state.Weights).dot(state.Weights - trap.Point->Weights) <= 0;
      };
      if (holds(state) && (isStable || approaches()))
      {
        return trap.Point;
      }
    }
    return nullptr;
  }

  FixedPointSearch Search;
  std::vector<FixedPoint> Attractors;
  std::vector<Trap> Traps;
};

NumericalSolver::NumericalSolver(const RuleEquation& rule, double typicalWeight)
  : Solver(rule)
  , TypicalWeight(typicalWeight)
{
  this->Assumptions.HasClosedForm = false;
  this->Assumptions.BorderHalvings = 10;
  this->Assumptions.WorkOfFixedSets = 5e5;
  this->Assumptions.LimitsPerSettlingTime = 3;
}

NumericalSolver::~NumericalSolver() = default;

const NumericalSolver::Portrait& NumericalSolver::GetPortrait() const
{
  std::call_once(this->Once,
    [this] { this->Found = std::make_unique<Portrait>(this->Dynamics, this->TypicalWeight); });
  return *this->Found;
}

const std::vector<FixedPoint>& NumericalSolver::Attractors() const
{
  return this->GetPortrait().Attractors;
}

const std::vector<FixedPoint>& NumericalSolver::IsolatedFixedPoints() const
{
  return this->GetPortrait().Search.Isolated();
}

std::vector<FixedSet> NumericalSolver::FixedSets(const Box& window) const
{
  std::vector<FixedSet> sets =
    this->GetPortrait().Search.Continua(this->Dynamics.IsBoxed() ? this->Dynamics.Bounds : window);
  for (const FixedPoint& point : this->IsolatedFixedPoints())
  {
    sets.push_back({ point });
  }
  return sets;
}

Ending NumericalSolver::Trace(const State& start, PathWriter& writer) const
{
  const Schedule& times = writer.Times();
  Integrator integrator(this->Dynamics, start, times.Direction, Integrator::ForPath);
  const double rate = this->Dynamics.FastestRate();
  Ending ending = { start };
  double written = 0;
  Index next = 1;
  while (next <= times.Last())
  {
    if (IsOverBudget(integrator, rate) || !integrator.Advance())
    {
      ending.Reason = integrator.Trouble() == Stop::Completed ? Stop::Stiff : integrator.Trouble();
      break;
    }
    const auto writeSamplesUpTo = [&](double t)
    {
      for (; next <= times.Last() && times.At(next) <= t; ++next)
      {
        written = times.At(next);
        ending.Last = integrator.At(written);
        writer.AddSample(next, ending.Last);
      }
    };
    if (const Box* window = writer.WatchedWindow())
    {
      const double exit = integrator.ExitTime(*window);
      if (exit <= times.At(times.Last()))
      {
        writeSamplesUpTo(exit);
        const State state = exit > 0 ? integrator.At(exit) : start;
        writer.MarkExit(exit, { window->Snap(state.Weights), state.Threshold });
      }
    }
    writeSamplesUpTo(integrator.Time());
    if (integrator.EndsAtEvent() && next <= times.Last() &&
      integrator.Time() > written * (1 + 1e-12))
    {
      written = integrator.Time();
      ending.Last = integrator.Current();
      writer.AddVertex(written, ending.Last);
    }
  }
  ending.Work = integrator.Work();
  return ending;
}

Limit NumericalSolver::LimitOf(const State& start, double direction) const
{
  const Portrait& portrait = this->GetPortrait();
  const double far = Runaway * std::max(Largest(start.Weights), this->TypicalWeight);
  Integrator integrator(this->Dynamics, start, direction, Integrator::ForLimit);
  Limit limit = { Limit::Wanders };
  while (limit.Kind == Limit::Wanders && integrator.Steps() < MostStepsToLimit)
  {
    const State state = integrator.Current();
    const FixedPoint* trap = direction > 0
      ? portrait.TrapOf(this->Dynamics, state, start, integrator.IsAtRest())
      : nullptr;
    if (trap || integrator.IsAtRest())
    {
      limit = { Limit::Converges, trap ? trap->Weights : state.Weights,
        trap ? trap->Outcome : NoOutcome };
    }
    else if (Largest(state.Weights) > far)
    {
      limit.Kind = Limit::Diverges;
    }
    else if (!integrator.Advance())
    {
      limit.Kind = integrator.Trouble() == Stop::BlewUp ? Limit::Diverges : Limit::Wanders;
      break;
    }
  }
  limit.Work = integrator.Work();
  return limit;
}

double NumericalSolver::SettlingTime(const State& start, const Vector& limit, double radius) const
{
  const auto distance = [&](const State& state) { return (state.Weights - limit).norm(); };
  Integrator integrator(this->Dynamics, start, 1, Integrator::ForLimit);
  bool wasInside = distance(start) <= radius;
  double entry = 0;
  // A spiral passes in and out, so the path is followed until it is well inside.
  while (distance(integrator.Current()) > 0.05 * radius && !integrator.IsAtRest() &&
    integrator.Steps() < 2 * MostStepsToLimit && integrator.Advance())
  {
    const bool isInside = distance(integrator.Current()) <= radius;
    if (isInside && !wasInside)
    {
      entry = Onset([&](double t) { return distance(integrator.At(t)) <= radius; },
        integrator.StepStart(), integrator.Time());
    }
    wasInside = isInside;
  }
  if (wasInside)
  {
    return entry;
  }
  return Infinity;
}

}
