#include "core/solvers/cycles/PoincareMap.h"

#include "core/solvers/field/Newton.h"

#include <Eigen/LU>
#include <boost/math/tools/minima.hpp>

namespace hebbian
{
namespace
{

// Calls onReturn(back) at each return that is nearer in time to the period than the last, and then
// onStep() after every step.
template <class OnReturn, class OnStep>
void RunLap(Integrator& path, ReturnWatch& watch, double period, double tolerance,
  const OnReturn& onReturn, const OnStep& onStep)
{
  const Index mostSteps = tolerance > PathTolerance ? 60000 : 400000;
  for (double end = 2 * period;
       path.Time() < end && path.Steps() < mostSteps && path.Advance() && !path.IsAtRest();)
  {
    if (const auto back = watch.ReturnIn(path); back && back->Time < end)
    {
      onReturn(*back);
      end = 2 * period - back->Time;
    }
    onStep();
  }
}

// Leaving out the flow's own direction, whose multiplier is 1, keeps the digits of a tiny one.
StateMatrix Across(const StateVector& velocity, const StateMatrix& tangents)
{
  const StateVector along = velocity.stableNormalized();
  const StateVector parts = tangents.transpose().lazyProduct(along);
  return tangents - along.lazyProduct(parts.transpose());
}

// The variational equation over the first part of the path's last step. Radau's collocation has
// the order of that step, and is stable however stiff the rule is.
StateMatrix Carried(const Integrator& path, double length, const StateMatrix& tangents)
{
  static const double root = std::sqrt(6.0);
  static const std::array<Reals<3>, 3> weights = { {
    { (88 - 7 * root) / 360, (296 - 169 * root) / 1800, (-2 + 3 * root) / 225 },
    { (296 + 169 * root) / 1800, (88 + 7 * root) / 360, (-2 - 3 * root) / 225 },
    { (16 - root) / 36, (16 + root) / 36, 1.0 / 9 },
  } };
  const Eigen::Index size = tangents.rows();
  Eigen::MatrixXd equations = Eigen::MatrixXd::Identity(3 * size, 3 * size);
  for (int j = 0; j < 3; ++j)
  {
    // The step may end on a kink, beyond which the Jacobian is another.
    const double node = std::min(weights[j][0] + weights[j][1] + weights[j][2], 1 - 1e-9);
    const StateMatrix jacobian = path.JacobianAt(path.Within(node * length), false);
    for (int i = 0; i < 3; ++i)
    {
      equations.block(i * size, j * size, size, size) -= length * weights[i][j] * jacobian;
    }
  }
  const Eigen::MatrixXd stages =
    equations.partialPivLu().solve(Eigen::MatrixXd(tangents.replicate(3, 1)));
  return stages.bottomRows(size);
}

// Each coordinate's turning points are vertices, so that the path's extent is the cycle's.
void Record(const Integrator& path, double length, const StateVector& velocity,
  std::vector<StateVector>& line)
{
  std::vector<double> shares = { 1 };
  for (int i = 0; i < velocity.size(); ++i)
  {
    if ((velocity[i] < 0) != (path.Velocity()[i] < 0))
    {
      const double sign = velocity[i] < 0 ? 1 : -1;
      const auto depth = [&](double share) { return sign * path.Within(share * length)[i]; };
      shares.push_back(boost::math::tools::brent_find_minima(depth, 0.0, 1.0, 26).first);
    }
  }
  std::sort(shares.begin(), shares.end());
  for (const double share : shares)
  {
    line.push_back(path.Within(share * length));
  }
}

/// One turn of a path, from a section back to it.
struct Lap
{
  ReturnWatch::Return End;
  std::vector<StateVector> Path;
  double Size = 0;
  StateMatrix Monodromy;
  bool IsSmooth = true;
  double Blur = 0; ///< of the multipliers, from the change of speed between its two ends

  /// The sizes of the Floquet multipliers, without the one along the path.
  StateVector Multipliers() const
  {
    StateVector sizes = StateVector::Zero(this->Monodromy.rows());
    const std::vector<Eigenpair> modes = EigenpairsOf(this->Monodromy);
    std::transform(modes.begin(), modes.end(), sizes.begin(),
      [](const Eigenpair& mode) { return std::abs(mode.Value); });
    std::sort(sizes.begin(), sizes.end(), std::greater<>());
    return sizes.head(sizes.size() - 1);
  }
  double GapFromOne() const { return (this->Multipliers().array() - 1).abs().minCoeff(); }
  bool IsNeutral() const
  {
    return this->GapFromOne() <=
      (this->IsSmooth ? NeutralMultiplier + this->Blur : NeutralMultiplierByDifferences);
  }
};

std::optional<Lap> LapFrom(const DynamicalSystem& system, const StateVector& start, double period,
  double direction, double tolerance)
{
  Integrator path(system, start, direction, tolerance);
  ReturnWatch watch({ start, path.Velocity() });
  const StateMatrix across =
    Across(path.Velocity(), StateMatrix::Identity(system.Size, system.Size));
  Lap sofar = { {}, { start }, 0, across, !path.IsSliding() };
  StateVector velocity = path.Velocity();
  std::optional<Lap> lap;
  RunLap(
    path, watch, period, tolerance,
    [&](const ReturnWatch::Return& back)
    {
      const double length = back.Time - path.StepStart();
      lap = { back, sofar.Path, watch.Farthest,
        Across(watch.Section.Normal, Carried(path, length, sofar.Monodromy)), sofar.IsSmooth };
      Record(path, length, velocity, lap->Path);
      // That is large only beside a saddle, where a small miss is a large share of the distance.
      const double speeding = system.Rate(back.Place).norm() / system.Rate(start).norm();
      lap->Blur = std::min(10 * std::abs(speeding - 1), NeutralMultiplierByDifferences);
    },
    [&]
    {
      Record(path, path.StepLength(), std::exchange(velocity, path.Velocity()), sofar.Path);
      sofar.IsSmooth &= !path.EndsAtJump();
      if (sofar.IsSmooth)
      {
        sofar.Monodromy = Across(velocity, Carried(path, path.StepLength(), sofar.Monodromy));
      }
    });

  // A bound or a jump bends the paths beside this one in a way that no Jacobian tells.
  for (int axis = 0; lap && !lap->IsSmooth && axis < system.Size; ++axis)
  {
    const double step = 2 * std::sqrt(tolerance) * lap->Size;
    const auto endFrom = [&](double side)
    {
      return ReturnTo(system, watch.Section,
        system.Bounds.Clamp(start + side * step * across.col(axis)), lap->End.Time, direction,
        tolerance);
    };
    const std::optional<StateVector> above = endFrom(1);
    const std::optional<StateVector> below = endFrom(-1);
    if (!above || !below)
    {
      return std::nullopt;
    }
    lap->Monodromy.col(axis) = (*above - *below) / (2 * step);
  }
  return lap && lap->Monodromy.allFinite() ? lap : std::nullopt;
}

PeriodicOrbit OrbitOf(const DynamicalSystem& system, Lap lap, double direction)
{
  const StateVector multipliers = lap.Multipliers().array().pow(direction);
  lap.Path.back() = lap.Path.front();
  if (direction < 0)
  {
    std::reverse(lap.Path.begin(), lap.Path.end());
  }
  PeriodicOrbit orbit = { {}, std::move(lap.Path), {}, lap.Size, lap.Monodromy };
  orbit.Extent = { orbit.Path[0], orbit.Path[0] };
  Cycle& cycle = orbit.Loop;
  for (const StateVector& x : orbit.Path)
  {
    orbit.Extent.Include({ x, x });
    cycle.Path.push_back(system.Unscaled(x));
  }
  cycle.Extent = { system.Unscaled(orbit.Extent.Lower).Weights,
    system.Unscaled(orbit.Extent.Upper).Weights };
  cycle.Period = lap.End.Time;
  cycle.Multiplier = multipliers.maxCoeff();
  if (cycle.Multiplier > 1)
  {
    cycle.Kind = multipliers.minCoeff() < 1 ? Stability::Saddle : Stability::Unstable;
  }
  return orbit;
}

// A little way along the path. Just off a slow manifold the flow points at it, not along the cycle.
StateVector Relaxed(const DynamicalSystem& system, const StateVector& x, double period,
  double direction, double tolerance)
{
  Integrator path(system, x, direction, tolerance);
  while (path.Time() < 0.01 * period && path.Steps() < 1000 && path.Advance())
  {
  }
  return path.Current();
}

// A search may have closed on a cycle that it goes round several times.
double ShortestPeriod(
  const DynamicalSystem& system, const StateVector& start, double period, double direction)
{
  Integrator path(system, start, direction, PathTolerance);
  ReturnWatch watch({ start, path.Velocity() });
  while (path.Time() < 0.51 * period && path.Advance())
  {
    if (const auto back = watch.ReturnIn(path); back && back->Miss < ClosingMiss)
    {
      return back->Time;
    }
  }
  return period;
}

}

std::optional<StateVector> ReturnTo(const DynamicalSystem& system, const PoincareSection& section,
  const StateVector& start, double period, double direction, double tolerance)
{
  Integrator path(system, start, direction, tolerance);
  ReturnWatch watch(section);
  std::optional<StateVector> place;
  RunLap(
    path, watch, period, tolerance, [&](const ReturnWatch::Return& back) { place = back.Place; },
    [] {});
  return place;
}

Refinement RefineCycle(const DynamicalSystem& system, const StateVector& near, double period,
  double direction, double mostGrowth, const std::function<bool(const PeriodicOrbit&)>& isKnown)
{
  Refinement result;
  double largest = 0;
  double lastMiss = Infinity;
  double lastGap = Infinity;
  int setbacks = 0;
  // Rough laps serve until they cannot tell the miss.
  double tolerance = LimitTolerance;
  const auto next = [&](const StateVector& guess) -> std::optional<StateVector>
  {
    const StateVector start = Relaxed(system, guess, period, direction, tolerance);
    std::optional<Lap> lap = LapFrom(system, start, period, direction, tolerance);
    if (!lap)
    {
      return std::nullopt;
    }
    // A spiral's centre solves the same equation.
    const bool grows = lap->Multipliers()[0] > mostGrowth;
    result.Failure = grows ? Refinement::Growth
                           : (lap->Size < largest / 2 ? Refinement::Spiral : Refinement::Lost);
    if (grows || lap->Size < 0.01 * largest)
    {
      return std::nullopt;
    }
    largest = std::max(largest, lap->Size);
    period = lap->End.Time;
    const StateVector miss = lap->End.Place - start;
    const double noise = 20 * (1 + lap->Multipliers()[0]) *
      (tolerance * (lap->Size + std::min(start.norm(), system.ScaleAt(start))) +
        100 * Epsilon * start.norm());
    const bool isRough = tolerance > PathTolerance;
    if (!isRough && miss.norm() < 100 * noise && lap->IsNeutral())
    {
      result.Failure = Refinement::Continuum;
      return std::nullopt;
    }
    setbacks += miss.norm() > std::max(lastMiss, noise) ? 1 : 0;
    // Towards a cycle that attracts from one side only, each step halves a multiplier's gap from 1.
    const double gap = lap->GapFromOne();
    const bool isHalving = std::abs(gap / std::exchange(lastGap, gap) - 0.5) < 0.15 && gap < 0.01;
    const bool isOneSided = isHalving && !isRough && miss.norm() < noise;
    if (setbacks > 3 || isOneSided)
    {
      return std::nullopt;
    }
    tolerance = miss.norm() < 100 * noise ? PathTolerance : tolerance;
    const StateVector step =
      SolutionOf(StateMatrix::Identity(system.Size, system.Size) - lap->Monodromy, miss);
    if (isRough && isKnown && step.norm() < 100 * ClosingMiss * lap->Size)
    {
      if (PeriodicOrbit rough = OrbitOf(system, *lap, direction); isKnown(rough))
      {
        result.Orbit = std::move(rough);
        return guess;
      }
    }
    // A step that is cut short promises no smaller miss.
    const double share = std::min(1.0, 0.25 * lap->Size / step.norm());
    lastMiss = share < 1 ? Infinity : miss.norm();
    if (miss.norm() >= noise)
    {
      return system.Bounds.Clamp(start + share * step);
    }
    if (isRough)
    {
      return start;
    }
    if (const double shortest = ShortestPeriod(system, start, period, direction);
        shortest < 0.6 * period)
    {
      period = shortest;
      return start;
    }
    if (step.norm() < 1e-3 * lap->Size)
    {
      result.Orbit = OrbitOf(system, std::move(*lap), direction);
    }
    return guess;
  };
  Newton(system.Bounds.Clamp(near), next, 20);
  return result;
}

}
