#include "core/solvers/equilibria/Stability.h"

#include "core/solvers/equilibria/Probes.h"

#include <numeric>

namespace hebbian
{
namespace
{

// A coordinate that rests very near a singular wall relaxes so fast that rounding would hide the
// other rates. This takes such ones out of the Jacobian, as if they followed the others at once,
// and gives their own rates.
std::vector<double> TakeOutFastAxes(StateMatrix& jacobian, StateMatrix& errors)
{
  std::vector<double> rates;
  for (Eigen::Index i = 0; jacobian.rows() > 1 && jacobian.diagonal().minCoeff(&i) < 0;)
  {
    Axes others(jacobian.rows() - 1);
    std::iota(others.begin(), others.end(), 0);
    std::for_each(others.begin() + i, others.end(), [](int& axis) { ++axis; });
    const StateMatrix through = jacobian.col(i).lazyProduct(jacobian.row(i) / jacobian(i, i));
    const double rest = Among(jacobian.cwiseAbs() + through.cwiseAbs(), others).norm();
    if (!(-jacobian(i, i) > 1e10 * rest && rest > 0))
    {
      break;
    }
    rates.insert(rates.begin(), jacobian(i, i));
    errors = Among(errors + 64 * Epsilon * through.cwiseAbs(), others);
    jacobian = Among(jacobian - through, others);
  }
  return rates;
}

// The fastest rate at which paths leave a point that touches bounds without being pressed against
// them, or 0 where that stays open. `inward` is 1 for a weight on its lower bound, −1 on its upper
// one and otherwise 0. Near the point the clipped flow looks the same at every scale, so paths
// leave or arrive along rays. A ray is an eigenvector of the Jacobian with some of the touching
// weights held. It must lie in bounds, and the flow along it must keep those on their walls.
double GrowthInBounds(const DynamicalSystem& system, const Root& root, const StateVector& inward)
{
  const StateMatrix jacobian = system.Linearised(root.Place).Jacobian;
  const double noise = RankTolerance * Among(jacobian, system.AxesOf(root.On.Free)).norm();
  WeightSet touching;
  for (int i = 0; i < system.Inputs; ++i)
  {
    touching[i] = inward[i] != 0;
  }
  double fastest = -Infinity;
  bool mayCircle = false;
  for (unsigned long subset = 0; subset < 8; ++subset)
  {
    const WeightSet held(subset);
    if ((held & ~touching).any())
    {
      continue;
    }
    const Axes axes = system.AxesOf(root.On.Free & ~held);
    const auto isRay = [&](const StateVector& direction)
    {
      bool isKept = inward.cwiseProduct(direction).minCoeff() >= -StalledTolerance;
      for (int i = 0; i < system.Inputs; ++i)
      {
        const StateVector row = (direction.array() != 0).select(jacobian.row(i).transpose(), 0);
        isKept &= !held[i] || inward[i] * row.dot(direction) <= noise;
      }
      return isKept;
    };
    const std::vector<Eigenpair> modes = EigenpairsOf(Among(jacobian, axes), true);
    const auto turning = std::count_if(
      modes.begin(), modes.end(), [](const Eigenpair& mode) { return mode.Value.imag() != 0; });
    mayCircle |= turning >= 4;
    for (const Eigenpair& mode : modes)
    {
      const StateVector direction = Spread(mode.Direction(), axes, system.Size);
      if (mode.Value.imag() == 0 && (isRay(direction) || isRay(-direction)))
      {
        fastest = std::max(fastest, mode.Value.real());
        // Paths may wind round this ray for ever, and grow as they do.
        mayCircle |= turning > 0;
      }
    }
  }
  return fastest > noise || (fastest < -noise && std::isfinite(fastest) && !mayCircle) ? fastest
                                                                                       : 0;
}

// The directions whose growth rates are zero, which are the largest.
std::vector<StateVector> CentreOf(const DynamicalSystem& system, const Equilibrium& found)
{
  const Axes axes = system.AxesOf(found.At.On.Free);
  const std::vector<double>& rates = found.Point.GrowthRates;
  std::vector<Eigenpair> modes =
    EigenpairsOf(Among(system.Linearised(found.At.Place).Jacobian, axes), true);
  modes.resize(std::min<std::size_t>(modes.size(), std::count(rates.begin(), rates.end(), 0)));
  std::vector<StateVector> directions(modes.size());
  std::transform(modes.begin(), modes.end(), directions.begin(),
    [&](const Eigenpair& mode) { return Spread(mode.Direction(), axes, system.Size); });
  return directions;
}

// Then its Jacobian tells all, whatever paths beyond the nearest kink may do.
bool IsLinearRound(const DynamicalSystem& system, const Equilibrium& found)
{
  const StateBox box = StateBox::Around(found.At.Place, ClusterSize / 20 * found.Clearance);
  const IntervalLinearisation over = system.LinearisedOver(box.Intervals());
  return std::all_of(over.Values.begin() + system.Size,
    over.Values.begin() + std::ptrdiff_t{ system.Size } * (system.Size + 1),
    [](const Enclosure& slope)
    { return slope.Flaws == 0 && width(slope.Range) <= RankTolerance * norm(slope.Range); });
}

void DecideByPaths(const DynamicalSystem& system, Equilibrium& found, bool grazes)
{
  FixedPoint& point = found.Point;
  const bool hasCentre = point.HasJacobian && !grazes;
  if (hasCentre && IsLinearRound(system, found))
  {
    return;
  }
  const Probing probing = ProbeRound(system, found.At.Place,
    hasCentre ? CentreOf(system, found) : EveryDirection(system.Size), point.FrequencyOf(0) > 0,
    found.Clearance);
  found.ProbedRadius = probing.Radius;
  const bool alsoAttracts = found.At.On.Free != AllWeights(system.Inputs) ||
    (!point.GrowthRates.empty() && point.GrowthRates.back() < 0);
  if (probing.Found == Probing::Attracts)
  {
    point.Kind = Stability::Stable;
  }
  else if (probing.Found == Probing::Repels)
  {
    point.Kind = alsoAttracts ? Stability::Saddle : Stability::Unstable;
  }
  else if (probing.Found == Probing::Mixed && !point.HasJacobian)
  {
    point.Kind = Stability::Saddle;
  }
}

}

FixedPoint WithGrowthRates(
  const DynamicalSystem& system, const Root& root, const StateMatrix& errors)
{
  const Axes axes = system.AxesOf(root.On.Free);
  const State state = system.Unscaled(root.Place);
  StateMatrix jacobian = Among(system.Linearised(root.Place).Jacobian, axes);
  FixedPoint point = { state.Weights, {}, Stability::Neutral };
  if (jacobian.allFinite())
  {
    StateMatrix blur = Among(errors, axes) + 64 * Epsilon * jacobian.cwiseAbs();
    const std::vector<double> fast = TakeOutFastAxes(jacobian, blur);
    const double noise = blur.norm();
    std::vector<double> rates;
    std::vector<double> frequencies;
    for (const Eigenpair& mode : EigenpairsOf(jacobian))
    {
      const double rate = mode.Value.real();
      const double frequency = std::abs(mode.Value.imag());
      rates.push_back(std::abs(rate) <= noise ? 0 : rate);
      // Rounding can split a double root by the square root of its error.
      const bool turns = frequency > std::max(noise, StalledTolerance * std::abs(rate));
      frequencies.push_back(turns ? frequency : 0);
    }
    rates.insert(rates.end(), fast.begin(), fast.end());
    frequencies.resize(rates.size());
    point = Classified(state.Weights, rates, root.On.Free != AllWeights(system.Inputs));
    point.Frequencies = frequencies;
  }
  point.HasJacobian = jacobian.allFinite();
  point.Variables = state.Variables;
  return point;
}

FixedPoint ClassifyOnContinuum(const DynamicalSystem& system, const Root& root)
{
  const StateMatrix sizes = system.Speeds.replicate(1, system.Size);
  return WithGrowthRates(system, root, StalledTolerance / 10 * sizes);
}

Equilibrium ClassifyFixedPoint(
  const DynamicalSystem& system, const StateVector& x, const StateBox& box, double clearance)
{
  // What the rates and the Jacobian could be, anywhere that the point may lie.
  StateBox blurred = StateBox::Around(x);
  blurred.Include(box);
  const IntervalLinearisation over = system.LinearisedOver(blurred.Intervals());
  const StateVector drift = system.Rate(x);
  Equilibrium found = { {}, { x, system.FaceAlong(x, drift) }, clearance };
  StateVector inward = StateVector::Zero(system.Size);
  bool isOnSwitch = false;
  for (int i = 0; i < system.Size; ++i)
  {
    const bool isFree = zero_in(over.Rate(i).Range) || !system.Bounds.IsLeaving(i, x[i], drift[i]);
    if (i < system.Inputs)
    {
      found.At.On.Free[i] = isFree;
    }
    isOnSwitch |= isFree && (over.Rate(i).Flaws & (Enclosure::Kink | Enclosure::Jump)) != 0;
    const int side = x[i] <= system.Bounds.Lower[i] ? 1 : (x[i] >= system.Bounds.Upper[i] ? -1 : 0);
    inward[i] = isFree ? side : 0;
  }
  const StateMatrix errors = StateMatrix::NullaryExpr(system.Size, system.Size,
    [&](Eigen::Index i, Eigen::Index j)
    {
      const Interval& entry = over.Jacobian(static_cast<int>(i), static_cast<int>(j));
      return IsBounded(entry) ? width(entry) : 0;
    });

  FixedPoint& point = found.Point = WithGrowthRates(system, found.At, errors);
  if (isOnSwitch)
  {
    point.GrowthRates = point.Frequencies = {};
    point.Kind = Stability::Neutral;
    point.HasJacobian = false;
  }
  const bool grazes = !inward.isZero(0);
  const bool isHyperbolic = std::count(point.GrowthRates.begin(), point.GrowthRates.end(), 0) == 0;
  found.IsRegular = point.HasJacobian && isHyperbolic && !grazes;
  const double growth = grazes && point.HasJacobian ? GrowthInBounds(system, found.At, inward) : 0;
  if (growth < 0)
  {
    point.Kind = Stability::Stable;
  }
  else if (growth > 0)
  {
    point.Kind = point.Kind == Stability::Unstable ? Stability::Unstable : Stability::Saddle;
  }
  else if (point.Kind == Stability::Neutral || (point.Kind == Stability::Saddle && grazes))
  {
    DecideByPaths(system, found, grazes);
  }
  return found;
}

}
