#include "core/solvers/equilibria/Trap.h"

#include "core/solvers/equilibria/Probes.h"

namespace hebbian
{
namespace
{

// Whether eᵀPe falls all over the box: PJ + JᵀP is negative definite for every J in it, and the
// held weights stay pressed.
bool FlowsInward(
  const DynamicalSystem& system, const StateBox& box, const Face& face, const StateMatrix& p)
{
  const Axes axes = system.AxesOf(face.Free);
  const IntervalLinearisation over = system.LinearisedOver(box.Intervals());
  for (int i = 0; i < system.Size; ++i)
  {
    const Enclosure& rate = over.Rate(i);
    const bool isHeld = i < system.Inputs && !face.Free[i];
    if (isHeld ? !((face.Outward(i) * rate.Range).lower() > 0) || (rate.Flaws & Enclosure::Gap) != 0
               : rate.Flaws > Enclosure::Kink)
    {
      return false;
    }
  }
  const auto entries = [&](const auto& part) -> StateMatrix
  {
    return StateMatrix::NullaryExpr(p.rows(), p.cols(),
      [&](Eigen::Index i, Eigen::Index j) { return part(over.Jacobian(axes[i], axes[j])); });
  };
  const auto times = [](const StateMatrix& a, const StateMatrix& b) -> StateMatrix
  { return a.lazyProduct(b); };
  // In the basis of the decay's own modes, a fast one's error does not fall on a slow one.
  const StateMatrix middle = entries([](const Interval& x) { return median(x); });
  const StateMatrix product = times(p, middle);
  const std::vector<Eigenpair> modes = EigenpairsOf(product + product.transpose(), true);
  StateMatrix basis = StateMatrix::Zero(p.rows(), p.cols());
  for (std::size_t k = 0; k < modes.size(); ++k)
  {
    basis.col(static_cast<Eigen::Index>(k)) = modes[k].Direction();
  }
  const StateMatrix left = times(basis.transpose(), p);
  const StateMatrix half = times(times(left, middle), basis);
  const StateMatrix halfError =
    times(times(left.cwiseAbs(), entries([](const Interval& x) { return 0.51 * width(x); })),
      basis.cwiseAbs());
  StateMatrix decay = -half - half.transpose();
  // Gershgorin's bound on the error, weighted so that each axis bears a share that it can.
  const StateVector weights = decay.diagonal().cwiseSqrt();
  decay.diagonal() -= weights.cwiseProduct(
    StateMatrix(halfError + halfError.transpose()).lazyProduct(weights.cwiseInverse()));
  return IsPositiveDefinite(decay);
}

std::optional<Trap> LyapunovTrap(const DynamicalSystem& system, const Equilibrium& stable)
{
  const StateVector& centre = stable.At.Place;
  const Axes axes = system.AxesOf(stable.At.On.Free);
  Trap trap = { { centre, StateMatrix::Zero(system.Size, system.Size) },
    StateVector::Zero(system.Size) };
  if (axes.empty())
  {
    return trap;
  }
  // Cayley's transform takes decay into the unit circle. This shift suits fast and slow alike.
  const StateMatrix jacobian = Among(system.Linearised(centre).Jacobian, axes);
  const StateMatrix shift = std::sqrt(jacobian.norm() / InverseOf(jacobian).norm()) *
    StateMatrix::Identity(jacobian.rows(), jacobian.cols());
  const std::optional<StateMatrix> p =
    LyapunovMatrixOf(InverseOf(shift - jacobian).lazyProduct(shift + jacobian));
  if (!p)
  {
    return std::nullopt;
  }
  const StateVector widths = Spread(InverseOf(*p).diagonal().cwiseSqrt(), axes, system.Size);
  for (int shrinking = 0; shrinking < 24; ++shrinking)
  {
    const double size = stable.Clearance / 4 * std::pow(0.65, shrinking) / widths.maxCoeff();
    const StateBox box = { centre - size * widths, centre + size * widths };
    if (system.Bounds.Contains(box.Lower) && system.Bounds.Contains(box.Upper) &&
      FlowsInward(system, box, stable.At.On, *p))
    {
      trap.HalfWidths = size * widths;
      for (int k = 0; k < p->rows(); ++k)
      {
        trap.Region.Shape.col(axes[k]) = Spread(p->col(k) / size / size, axes, system.Size);
      }
      return trap;
    }
  }
  return std::nullopt;
}

}

Trap TrapRound(const DynamicalSystem& system, const Equilibrium& stable)
{
  const std::optional<Trap> proven = stable.IsRegular ? LyapunovTrap(system, stable) : std::nullopt;
  // A barely damped spiral would take thousands of turns to reach its ellipsoid.
  const FixedPoint& point = stable.Point;
  const bool isSlow =
    point.FrequencyOf(0) > 0 && point.FrequencyOf(0) > -200 * point.GrowthRates[0];
  double radius = stable.ProbedRadius;
  if (proven)
  {
    const double inner = isSlow && proven->HalfWidths.minCoeff() > 0
      ? 1 / std::sqrt(StiffnessOf(proven->Region.Shape))
      : 0;
    radius = inner > 0 ? WidenedRadius(system, stable.At.Place, inner, stable.Clearance) : 0;
    if (radius < proven->HalfWidths.maxCoeff() || radius == 0)
    {
      return *proven;
    }
  }
  else if (radius == 0)
  {
    radius = ProbeRound(system, stable.At.Place, EveryDirection(system.Size),
      point.FrequencyOf(0) > 0, stable.Clearance)
               .Radius;
  }
  const double reach = std::max(radius, 1 / LargestInput);
  return { { stable.At.Place, StateMatrix::Identity(system.Size, system.Size) / reach / reach },
    StateVector::Constant(system.Size, reach) };
}

std::vector<Trap> TrapsRound(const DynamicalSystem& system, const std::vector<Equilibrium>& points)
{
  std::vector<Trap> traps;
  for (const Equilibrium& point : points)
  {
    const double reach = (point.IsRegular ? 0.01 : 1e-3) * point.Clearance;
    traps.push_back(point.Point.Kind == Stability::Stable
        ? TrapRound(system, point)
        : Trap{ { point.At.Place, StateMatrix::Zero(system.Size, system.Size) },
            StateVector::Constant(system.Size, reach) });
  }
  return traps;
}

}
