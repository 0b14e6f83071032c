#include "core/solvers/cycles/CycleCatalog.h"

#include "core/base/Abort.h"
#include "core/solvers/integration/VariableRanges.h"

namespace hebbian
{
namespace
{

// In steps. A slow burst takes the second to come round, which is tried until it has once failed.
constexpr Index LongRound = 6400;
constexpr Index VeryLongRound = 51200;

// The first of the returns that comes about as near as any. A cycle may take several turns.
std::optional<ReturnWatch::Return> BestOf(const std::vector<ReturnWatch::Return>& returns)
{
  double least = Infinity;
  for (const ReturnWatch::Return& back : returns)
  {
    least = std::min(least, back.Miss);
  }
  const auto best = std::find_if(returns.begin(), returns.end(),
    [&](const auto& back) { return back.Miss < std::min(3 * least + ClosingMiss, 0.005); });
  return best == returns.end() ? std::nullopt : std::optional(*best);
}

bool Passes(const PeriodicOrbit& orbit, const StateVector& x)
{
  return std::adjacent_find(orbit.Path.begin(), orbit.Path.end(),
           [&](const StateVector& from, const StateVector& to)
           { return DistanceToSegment(x, from, to) < 0.005 * orbit.Size; }) != orbit.Path.end();
}

// The second may go round several times.
bool AreSame(const PeriodicOrbit& a, const PeriodicOrbit& b)
{
  const double turns = std::max(1.0, std::round(b.Loop.Period / a.Loop.Period));
  const double slack = 1e-3 * a.Size;
  return a.Loop.Kind == b.Loop.Kind && std::abs(turns * a.Loop.Period / b.Loop.Period - 1) < 1e-3 &&
    MaxNorm(a.Extent.Lower - b.Extent.Lower) + MaxNorm(a.Extent.Upper - b.Extent.Upper) < slack &&
    Passes(a, b.Path[0]);
}

class CycleSearch
{
public:
  /// Where a path has led.
  struct Fate
  {
    enum Kind
    {
      Elsewhere,
      Point,
      Orbit
    };
    Kind To = Elsewhere;
    std::size_t Number = 0;

    bool operator!=(const Fate& other) const
    {
      return this->To != other.To || this->Number != other.Number;
    }
  };

  CycleSearch(
    const DynamicalSystem& system, const FixedPointCatalog& points, const std::vector<Trap>& traps)
    : System(system)
    , Points(points.Isolated)
    , Traps(traps)
  {
  }

  // Each round watches from a new section, and for twice as long.
  Fate Follow(const StateVector& seed, double direction)
  {
    const Stability wanted = direction > 0 ? Stability::Stable : Stability::Unstable;
    Integrator path(this->System, this->System.Bounds.Clamp(seed), direction, LimitTolerance);
    // Once many paths have wandered, as in chaos, the rest get less patience. But a path is
    // followed for longer before it leaves the first doubt.
    const bool isPatient = this->Wanderers < 6;
    const Index usualRound = isPatient ? 1600 : 400;
    bool isExplained = false;
    bool hasParted = false;
    StateBox visited;
    const auto goesOn = [&]
    { return !this->Unresolved && !isExplained && this->MayHoldCycle(visited); };
    Index round = 50;
    for (; round <= usualRound || (round <= this->LongestRound && goesOn()); round *= 2)
    {
      HeedAbort();
      ReturnWatch watch({ path.Current(), path.Velocity() });
      const double begin = path.Time();
      std::vector<ReturnWatch::Return> returns;
      visited = { path.Current(), path.Current() };
      for (Index step = 0; step < round; ++step)
      {
        if (!path.Advance() || path.IsAtRest() || this->System.ScaleAt(path.Current()) > 1e4)
        {
          return {};
        }
        if (const Fate fate = this->FateOf(path, direction, wanted); fate.To != Fate::Elsewhere)
        {
          return fate;
        }
        if (const auto back = watch.ReturnIn(path))
        {
          returns.push_back(*back);
        }
        visited.Include({ path.Current(), path.Current() });
      }
      const std::optional<ReturnWatch::Return> best = BestOf(returns);
      // Refining is dear, so a path first gets time to reach a known trap, or to leave chaos.
      const bool isDue = round >= usualRound || (!hasParted && this->Found.empty());
      const bool isWorthIt = best &&
        ((isPatient && round <= usualRound) ||
          (!this->Unresolved &&
            (best->Miss < 10 * ClosingMiss ||
              (round >= usualRound && best->Time == returns[0].Time))));
      if (!isDue || !isWorthIt)
      {
        continue;
      }
      const Refinement found =
        RefineCycle(this->System, best->Place, best->Time - begin, direction, 1.5,
          [&](const PeriodicOrbit& orbit) { return this->NumberOf(orbit) < this->Found.size(); });
      // Chaos is full of cycles that repel, and only symmetry keeps a path on one.
      if (found.Orbit && found.Orbit->Loop.Kind == wanted)
      {
        return this->Add(*found.Orbit);
      }
      const bool repels = found.Orbit || found.Failure == Refinement::Growth;
      hasParted |= repels;
      isExplained =
        repels ? returns[0].Miss < 100 * ClosingMiss : found.Failure != Refinement::Lost;
      if (found.Failure == Refinement::Continuum)
      {
        break;
      }
    }
    const auto isReached = [&](const CycleCatalog::Entry& known)
    { return Passes(known.Orbit, path.Current()); };
    if (!isExplained && this->MayHoldCycle(visited) &&
      std::none_of(this->Found.begin(), this->Found.end(), isReached))
    {
      this->Suspect(visited);
      this->IsChaotic |= hasParted;
    }
    this->LongestRound = round > LongRound ? LongRound : this->LongestRound;
    ++this->Wanderers;
    return {};
  }

  // Cycles are born at spirals, in the plane in which they turn, and go on round a point that
  // repels. Nested ones cross any ray from it.
  void SearchRound(const Equilibrium& point)
  {
    // Each point gets the same patience, or a mirror image's cycle could be missed.
    this->Wanderers = 0;
    const StateVector& centre = point.At.Place;
    const std::vector<Eigenpair> modes =
      EigenpairsOf(this->System.Linearised(centre).Jacobian, true);
    const auto turning = std::find_if(
      modes.begin(), modes.end(), [](const Eigenpair& mode) { return mode.Value.imag() > 0; });
    if (modes.empty() || (turning == modes.end() && modes[0].Value.real() <= 0))
    {
      return;
    }
    const Eigenpair& mode = turning == modes.end() ? modes[0] : *turning;
    const StateVector outward = mode.Direction();
    // Beyond a plane, paths that leave along several modes may part, and only a few reach a cycle.
    const bool fansOut = this->System.Size > 2 && modes[1].Value.real() > 0;
    const int headings = fansOut ? 10 : 2;
    for (int k = 0; k < headings; ++k)
    {
      const double angle = 2 * static_cast<double>(EIGEN_PI) * k / headings;
      StateVector heading = std::cos(angle) * modes[0].Direction();
      heading += (fansOut ? std::sin(angle) : 0) * modes[1].Direction();
      this->Follow(centre + ClusterSize * point.Clearance * heading, 1);
    }
    if (turning == modes.end() && point.Point.Kind != Stability::Unstable)
    {
      return;
    }
    std::optional<std::pair<StateVector, Fate>> last;
    for (const double radius : { 0.005, 0.02, 0.07, 0.25, 0.5, 1.0 })
    {
      const StateVector seed = centre + radius * outward;
      const Fate fate = this->Follow(seed, 1);
      if (last)
      {
        this->SearchBetween(last->first, last->second, seed, fate);
      }
      last = { seed, fate };
      if (this->System.Size == this->System.Inputs && mode.Value.real() < 0 && radius < 0.01)
      {
        this->Follow(centre + radius * point.Clearance * outward, -1);
      }
      // Near a Hopf point paths are slow to reach a cycle, and none reaches one that is a saddle.
      if (std::abs(mode.Value.real()) < 0.03 * mode.Value.imag() && radius < 0.3)
      {
        const double period = 2 * static_cast<double>(EIGEN_PI) / mode.Value.imag();
        if (const auto orbit = RefineCycle(this->System, seed, period, 1).Orbit)
        {
          this->Add(*orbit);
        }
      }
    }
  }

  // In a plane, what lies next to a cycle is where paths from beside it lead in the other direction
  // of time. So this finds every one of a nest, however close they lie.
  void SearchBesideOrbits()
  {
    for (std::size_t k = 0; k < this->Found.size() && this->System.Size == 2; ++k)
    {
      const auto [orbit, patch] = this->Found[k];
      const StateVector& normal = patch.Section.Normal;
      const StateVector offset = 1e-3 * orbit.Size * Eigen::Vector2d(normal[1], -normal[0]);
      const bool isInSight = std::any_of(orbit.Path.begin(), orbit.Path.end(),
        [&](const StateVector& x) { return this->System.Domain.Contains(x); });
      for (int side = -1; side <= 1 && isInSight; side += 2)
      {
        this->Follow(orbit.Path[0] + side * offset, orbit.Loop.Kind == Stability::Stable ? -1 : 1);
      }
    }
  }

  // Across a kink, a family of closed paths can end on one that attracts from outside only.
  // That seems barely stable, but has no trap.
  void DropRims()
  {
    for (auto entry = this->Found.begin(); entry != this->Found.end();)
    {
      const Cycle& cycle = entry->Orbit.Loop;
      const bool isRim = this->System.Field().NumberOfSwitches > 0 &&
        cycle.Kind == Stability::Stable && cycle.Multiplier > 0.9 &&
        entry->Patch.Radius < RestDistance;
      if (isRim)
      {
        this->Suspect(entry->Orbit.Extent);
      }
      entry = isRim ? this->Found.erase(entry) : entry + 1;
    }
  }

  std::vector<CycleCatalog::Entry> Found;
  std::optional<StateBox> Unresolved;
  bool IsChaotic = false;

private:
  bool MayHoldCycle(const StateBox& box) const
  {
    return this->System.Domain.Meets(box) && MaxNorm(box.Width()) > RestDistance;
  }

  // The shortcuts beside other than stable points only end a search, and give no start an outcome.
  Fate FateOf(const Integrator& path, double direction, Stability wanted) const
  {
    for (std::size_t k = 0; k < this->Points.size(); ++k)
    {
      const Equilibrium& point = this->Points[k];
      // A degenerate point holds a path for thousands of steps, if not for ever.
      const double reach =
        point.Point.Kind == wanted ? 1e-3 : (point.IsRegular ? 0 : 10 * RestDistance);
      if (MaxNorm(path.Current() - point.At.Place) < reach * point.Clearance ||
        (direction > 0 && point.Point.Kind == wanted && this->Traps[k].Holds(path.Current())))
      {
        return { Fate::Point, k };
      }
    }
    const auto step = [&] { return [&](double elapsed) { return path.Within(elapsed); }; };
    for (std::size_t k = 0; k < this->Found.size(); ++k)
    {
      if (this->Found[k].Orbit.Loop.Kind == wanted &&
        this->Found[k].Patch.IsEntered(
          path.Previous(), path.Current(), path.StepLength(), step, direction))
      {
        return { Fate::Orbit, k };
      }
    }
    return {};
  }

  // Another cycle may lie between two seeds that lead to different places.
  void SearchBetween(const StateVector& a, const Fate& ofA, const StateVector& b, const Fate& ofB)
  {
    const bool hasOrbit = ofA.To == Fate::Orbit || ofB.To == Fate::Orbit;
    if (ofA != ofB && (b - a).norm() > (hasOrbit ? 0.01 : 0.05))
    {
      const StateVector middle = (a + b) / 2;
      const Fate fate = this->Follow(middle, 1);
      this->SearchBetween(a, ofA, middle, fate);
      this->SearchBetween(middle, fate, b, ofB);
    }
  }

  // Past the last, if it is new.
  std::size_t NumberOf(const PeriodicOrbit& orbit) const
  {
    const auto known = std::find_if(this->Found.begin(), this->Found.end(),
      [&](const CycleCatalog::Entry& other) { return AreSame(other.Orbit, orbit); });
    return static_cast<std::size_t>(known - this->Found.begin());
  }

  Fate Add(const PeriodicOrbit& orbit)
  {
    const std::size_t number = this->NumberOf(orbit);
    if (number == CycleCatalog::MostCycles)
    {
      this->Suspect(orbit.Extent);
      return {};
    }
    if (number == this->Found.size())
    {
      this->Found.push_back({ orbit,
        orbit.Loop.Kind == Stability::Stable
          ? TrapRound(this->System, orbit)
          : CyclePatch(this->System, orbit, 5e-4 * orbit.Size) });
    }
    return { Fate::Orbit, number };
  }

  void Suspect(const StateBox& place)
  {
    this->Unresolved = this->Unresolved.value_or(place);
    this->Unresolved->Include(place);
  }

  const DynamicalSystem& System;
  const std::vector<Equilibrium>& Points;
  const std::vector<Trap>& Traps;
  int Wanderers = 0;
  Index LongestRound = VeryLongRound;
};

}

CycleCatalog::CycleCatalog(const RuleEquation& rule, const DynamicalSystem& system,
  const FixedPointCatalog& points, const std::vector<Trap>& traps)
{
  CycleSearch search(system, points, traps);
  constexpr int mostPoints = 200;
  int searched = 0;
  for (const Equilibrium& point : points.Isolated)
  {
    if (system.Domain.DistanceTo(point.At.Place) < 1 && ++searched <= mostPoints)
    {
      search.SearchRound(point);
    }
  }
  const int variables = system.Size - system.Inputs;
  for (int k = 0; k < 24 + 4 * variables; ++k)
  {
    const StateVector x = system.Window.Sample(k);
    search.Follow(k < 24 ? StartAt(rule, system, x) : x, 1);
    // Back in time a variable only runs away.
    if (variables == 0)
    {
      search.Follow(x, -1);
    }
  }
  search.SearchBesideOrbits();
  search.DropRims();

  const auto key = [&](const Entry& entry)
  {
    const StateBox& extent = entry.Orbit.Extent;
    const StateVector centre = (extent.Centre() / (10 * ClosingMiss)).array().round();
    std::vector<double> values(centre.begin(), centre.end());
    values.insert(values.begin() + system.Inputs, MaxNorm(extent.Width()));
    return values;
  };
  this->Found = std::move(search.Found);
  std::stable_sort(this->Found.begin(), this->Found.end(),
    [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
  this->IsChaotic = search.IsChaotic;
  if (search.Unresolved)
  {
    this->Doubt = Text("Cycles ", system.PlaceText(*search.Unresolved), " may be missing: ",
      this->Found.size() == MostCycles
        ? Text("the search stops at ", MostCycles, ". Try a smaller Window.")
        : this->IsChaotic
        ? "paths there never close, as in chaos."
        : "a path there did not settle, and no cycle could be confirmed. It may be very slow, or "
          "never close.");
  }
}

}
