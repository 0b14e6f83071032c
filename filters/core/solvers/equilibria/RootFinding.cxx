#include "core/solvers/equilibria/RootFinding.h"

#include "core/solvers/equilibria/IntervalSearch.h"
#include "core/solvers/field/Newton.h"
#include "core/solvers/integration/Integrator.h"
#include "core/solvers/integration/VariableRanges.h"

namespace hebbian
{
namespace
{

// The linearisation answers for most roots, and is far cheaper than intervals.
bool IsRoot(const DynamicalSystem& system, const Root& root)
{
  StateBox box = StateBox::Around(root.Place, RootBlur);
  const Linearisation local = system.Linearised(root.Place);
  const StateVector slack = local.Jacobian.cwiseAbs().lazyProduct(box.Width());
  bool isPlain = true;
  for (int i = 0; i < system.Size; ++i)
  {
    const bool isHeld = i < system.Inputs && !root.On.Free[i];
    isPlain &= isHeld
      ? root.On.Outward(i) * local.Rate[i] >= 0
      : local.Rate[i] == 0 || (std::abs(local.Rate[i]) <= slack[i] && slack[i] < Infinity);
  }
  box = { system.Placed(box.Lower, root.On), system.Placed(box.Upper, root.On) };
  return isPlain || (local.Rate.allFinite() && MayRest(system, box.Intervals(), root.On));
}

// Gives up on steps that creep towards a multiple root that is known already.
std::optional<Root> NewRootFrom(
  const DynamicalSystem& system, const Root& guess, const std::vector<Root>& known)
{
  const Axes axes = system.AxesOf(guess.On.Free);
  const std::optional<StateVector> root = Newton(
    system.Placed(guess.Place, guess.On),
    [&](const StateVector& x) -> std::optional<StateVector>
    {
      const Linearisation local = system.Linearised(x);
      if (std::all_of(axes.begin(), axes.end(), [&](int i) { return local.Rate[i] == 0; }))
      {
        return x;
      }
      const StateVector aim = x + system.NewtonStep(local, axes);
      const auto isCreepingTo = [&](const Root& other)
      {
        const double distance = MaxNorm(aim - other.Place);
        return distance < ClusterSize / 2 && distance > 0.45 * MaxNorm(x - other.Place);
      };
      if (system.Domain.Contains(aim) && std::any_of(known.begin(), known.end(), isCreepingTo))
      {
        return std::nullopt;
      }
      // A root can lie very near a wall, beyond which the rule need not be defined.
      const StateVector inside = system.Bounds.Clamp(aim);
      return StateVector((inside.array() == aim.array()).select(aim, inside + (x - inside) / 16));
    },
    60);
  return root && IsRoot(system, { *root, guess.On }) ? std::optional(Root{ *root, guess.On })
                                                     : std::nullopt;
}

}

std::optional<Root> RootFrom(const DynamicalSystem& system, const Root& guess)
{
  return NewRootFrom(system, guess, {});
}

std::vector<Root> RootsFrom(const DynamicalSystem& system, const std::vector<StateVector>& seeds)
{
  std::vector<Root> roots;
  for (const Face& face : system.Faces())
  {
    // Many seeds fall on one place of a corner or an edge, and a mean over many rows is smooth.
    const std::size_t unknowns = system.AxesOf(face.Free).size();
    const std::size_t stride =
      unknowns == 0 ? seeds.size() : (unknowns == 1 || system.Cost() > 200 ? 3 : 1);
    for (std::size_t k = 0; k < seeds.size(); k += stride)
    {
      const std::optional<Root> root =
        NewRootFrom(system, { system.Bounds.Clamp(seeds[k]), face }, roots);
      const auto isSame = [&](const Root& other)
      {
        const double size = std::min(MaxNorm(other.Place), system.ScaleAt(other.Place));
        return MaxNorm(other.Place - root->Place) <= StalledTolerance * size + RootBlur;
      };
      if (root && std::none_of(roots.begin(), roots.end(), isSame))
      {
        roots.push_back(*root);
      }
    }
  }
  return roots;
}

std::vector<StateVector> SeedsRoundOrigin(
  const RuleEquation& rule, const DynamicalSystem& system, double typicalWeight)
{
  std::vector<StateVector> seeds;
  const auto add = [&](const Vector& w) { seeds.push_back(system.Scaled(rule.Begin(w))); };
  add(Vector::Zero());
  for (const auto& [reach, inPlane, inSpace] :
    { std::tuple(2.0, 9, 5), { 0.05, 3, 2 }, { 10.0, 7, 4 }, { 1e3, 3, 2 } })
  {
    const double size = reach * typicalWeight;
    const Grid grid = { Box::Cube(rule.Inputs, -size, size), rule.Inputs,
      rule.Inputs == 2 ? inPlane : inSpace };
    for (Index id = 0; id < static_cast<Index>(grid.Size()); ++id)
    {
      add(grid.Point(id));
    }
  }
  // Hebbian rules often rest on an eigenvector, and a weak one draws few seeds from a grid. Only a
  // polynomial leads Newton's method back from far away.
  const double farthest = system.Field().IntricateAxes.empty() ? Infinity : 1e3;
  for (const Mode& mode : rule.Modes)
  {
    for (const Vector& direction : mode.Basis())
    {
      for (const double reach : { 2.0, 0.05, 10.0, 1e3, 1e6, 1e12 })
      {
        add(std::min(reach, farthest) * typicalWeight * direction);
        add(-std::min(reach, farthest) * typicalWeight * direction);
      }
    }
  }
  return seeds;
}

std::vector<StateVector> SeedsRoundWindow(
  const RuleEquation& rule, const DynamicalSystem& system, int effort)
{
  std::vector<StateVector> seeds;
  const StateBox box = system.Window.WithHead(system.Inputs, system.Domain);
  const bool looksFar = !system.IsBoxed() && system.Field().IntricateAxes.empty();
  int k = 0;
  for (const auto& [margin, count] :
    { std::pair(0.0, 24), { 1.5, 16 }, { 20.0, 8 }, { 1e3, 4 }, { 1e6, 8 } })
  {
    for (const int end = k + effort * count; k < end && (margin < 2 || looksFar); ++k)
    {
      const StateVector x = box.Widened(margin).Sample(k);
      seeds.push_back(k % 2 == 0 ? StartAt(rule, system, x) : x);
    }
  }
  const std::vector<StateVector> ends = EndsOfPaths(rule, system, box, 8 * effort, 100);
  seeds.insert(seeds.end(), ends.begin(), ends.end());
  return seeds;
}

std::vector<StateVector> EndsOfPaths(const RuleEquation& rule, const DynamicalSystem& system,
  const StateBox& box, int paths, Index steps)
{
  std::vector<StateVector> ends;
  for (int k = 0; k < paths; ++k)
  {
    // Every other one starts near the edge, where a basin that lies mostly outside reaches in.
    const StateVector x = box.Sample(k);
    const StateVector offset = x - box.Centre();
    const double share = 2.001 * MaxNorm(offset.cwiseQuotient(box.Width()).head(system.Inputs));
    const StateVector start = k % 2 == 0 ? x : StateVector(box.Centre() + offset / share);
    Integrator path(system, StartAt(rule, system, start), 1, TrialTolerance);
    while (path.Steps() < steps && !path.IsAtRest() && path.Advance())
    {
    }
    ends.push_back(path.Current());
  }
  return ends;
}

}
