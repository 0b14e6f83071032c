#include "core/bifurcations/Equilibria.h"

#include "core/math/Roots.h"

namespace hebbian
{
namespace
{

// A place is on a bound or a switch within this distance.
constexpr double Contact = 1e-7;
// A guard that stays at zero must not seem to be broken by rounding.
constexpr double Slack = 1e-13;

// Row k of [f f'] as the distance to where f is zero.
double DistanceOf(const Dense& system, Index k)
{
  const double slope = system.row(k).tail(system.cols() - 1).norm();
  return system(k, 0) / (slope > 0 && slope < Infinity ? slope : 1);
}

// What going over to the positive side of a switch adds to the rates.
Dense JumpOf(const Family& family, const Regime& regime, const Column& place, Index which)
{
  std::vector<double> sides = regime.Sides;
  sides[which] = 1;
  Dense jump = family.Rates(place, sides);
  sides[which] = 0;
  return jump -= family.Rates(place, sides);
}

// Positive if the flow can press on the switch from both sides.
double GripOf(const Family& family, const Regime& regime, const Column& place, Index which)
{
  const Dense levels = family.Levels(place, regime.Sides);
  const Dense jump = JumpOf(family, regime, place, which);
  double grip = 0;
  for (const Index i : regime.Free())
  {
    grip -= levels(which, 1 + i) * jump(i, 0);
  }
  return grip / (levels.row(which).norm() * family.Rates(place, regime.Sides).norm()) -
    10 * Contact;
}

int WallAt(const Family& family, const Column& place, Index i, double within)
{
  return place[i] <= family.Floor[i] + within ? -1 : (place[i] >= family.Ceiling[i] - within);
}

double BoundOf(const Family& family, Index i, int wall)
{
  return (wall < 0 ? family.Floor : family.Ceiling)[i];
}

// Rounding must not take a state off its wall, where the rule may be steep, or past it.
Column OnWalls(const Family& family, const Regime& regime, Column place)
{
  for (Index i = 0; i < family.States; ++i)
  {
    const int wall = regime.Walls[i] != 0 ? regime.Walls[i] : WallAt(family, place, i, Slack / 2);
    const double bound = BoundOf(family, i, wall);
    place[i] = regime.Walls[i] != 0 || std::abs(place[i] - bound) <= Slack / 2 ? bound : place[i];
  }
  return place;
}

Dense MixedRates(const Family& family, const Regime& regime, const Column& near)
{
  const Column place = OnWalls(family, regime, near);
  Dense rates = family.Rates(place, regime.Sides);
  const Index columns = rates.cols();
  const auto mixes = static_cast<Index>(regime.Sliding.size());
  rates.conservativeResize(Eigen::NoChange, columns + mixes);
  for (Index k = 0; k < mixes; ++k)
  {
    const Dense jump = JumpOf(family, regime, place, regime.Sliding[k]);
    rates.leftCols(columns) += place[family.Size() + k] * jump;
    rates.col(columns + k) = jump.col(0);
  }
  return rates;
}

// How far from a wall one state comes to rest while the others keep still, up to a limit.
// NaN if the wall would hold it, which is another regime.
double RestingDepth(
  const Family& family, const Regime& regime, Column place, Index i, int wall, double most)
{
  const auto outward = [&](double logDepth)
  {
    place[i] = BoundOf(family, i, wall) - wall * std::exp(logDepth);
    return wall * MixedRates(family, regime, place)(i, 0);
  };
  if (outward(-Infinity) > 0)
  {
    return std::nan("");
  }
  const double root = RisingRoot(outward, std::log(Slack), std::log(most), Infinity);
  return root == std::log(Slack) ? 0 : (root == std::log(most) ? most : std::exp(root));
}

Dense Among(const Dense& system, const std::vector<Index>& states)
{
  const auto size = static_cast<Index>(states.size());
  return Dense::NullaryExpr(
    size, size, [&](Index i, Index j) { return system(states[i], 1 + states[j]); });
}

}

std::vector<Index> Regime::Free() const
{
  std::vector<Index> free;
  for (std::size_t i = 0; i < this->Walls.size(); ++i)
  {
    if (this->Walls[i] == 0)
    {
      free.push_back(static_cast<Index>(i));
    }
  }
  return free;
}

Regime RegimeAt(const Family& family, const Column& place)
{
  Regime regime = { std::vector<int>(family.States), family.AsTyped };
  const Dense levels = family.Levels(place, regime.Sides);
  for (Index k = 0; k < family.Switches; ++k)
  {
    regime.Sides[k] = levels(k, 0) > 0 ? 1 : 0;
  }
  const Dense rates = family.Rates(place, regime.Sides);
  for (Index i = 0; i < family.States; ++i)
  {
    const int wall = WallAt(family, place, i, Slack / 2);
    regime.Walls[i] = wall * DistanceOf(rates, i) > Slack ? wall : 0;
  }
  for (Index k = 0; k < family.Switches; ++k)
  {
    if (std::abs(DistanceOf(levels, k)) < Contact && GripOf(family, regime, place, k) > 0)
    {
      regime.Sides[k] = 0;
      regime.Sliding.push_back(k);
    }
  }
  return regime;
}

std::vector<Regime> RegimesAround(const Family& family, const Column& place)
{
  // Many switches can meet at the origin. The search for branches finds what is left out here.
  constexpr std::size_t most = 64;
  std::vector<Regime> all = { RegimeAt(family, place) };
  const Dense levels = family.Levels(place, all[0].Sides);
  const auto vary = [&](int choices, const auto& choose)
  {
    std::vector<Regime> varied;
    for (const Regime& regime : all)
    {
      for (int choice = 0; choice < choices; ++choice)
      {
        choose(varied.emplace_back(regime), choice);
      }
    }
    all = varied.size() > most ? all : varied;
  };
  all[0].Sliding.clear();
  for (Index i = 0; i < family.States; ++i)
  {
    const int wall = WallAt(family, place, i, Contact);
    vary(wall == 0 ? 1 : 2, [&](Regime& regime, int choice) { regime.Walls[i] = choice * wall; });
  }
  for (Index k = 0; k < family.Switches; ++k)
  {
    if (std::abs(DistanceOf(levels, k)) < Contact)
    {
      vary(GripOf(family, all[0], place, k) > 0 ? 3 : 2,
        [&](Regime& regime, int choice)
        {
          regime.Sides[k] = choice % 2;
          regime.Sliding.resize(regime.Sliding.size() + choice / 2, k);
        });
    }
  }
  return all;
}

Column GuardsOf(const Family& family, const Regime& regime, const Column& place)
{
  std::vector<double> guards;
  Dense rates;
  for (Index i = 0; i < family.States; ++i)
  {
    if (regime.Walls[i] != 0)
    {
      rates = rates.size() > 0 ? rates : MixedRates(family, regime, place);
      guards.push_back(regime.Walls[i] * DistanceOf(rates, i));
    }
    else if (family.Ceiling[i] < Infinity)
    {
      guards.insert(guards.end(), { place[i] - family.Floor[i], family.Ceiling[i] - place[i] });
    }
  }
  const Dense levels = family.Levels(place, regime.Sides);
  for (Index k = 0, mix = family.Size(); k < family.Switches; ++k)
  {
    if (std::count(regime.Sliding.begin(), regime.Sliding.end(), k) == 0)
    {
      guards.push_back((2 * regime.Sides[k] - 1) * DistanceOf(levels, k));
      continue;
    }
    guards.insert(guards.end(), { place[mix], 1 - place[mix], GripOf(family, regime, place, k) });
    ++mix;
  }
  return Column::Map(guards.data(), static_cast<Index>(guards.size())).array() + Slack;
}

Equilibria::Equilibria(const Family& family, Regime regime)
  : Models(family)
  , Piece(std::move(regime))
  , Free(this->Piece.Free())
{
  this->Metric.setOnes(family.Size() + static_cast<Index>(this->Piece.Sliding.size()));
  this->LongestStep = family.System().Field().IntricateAxes.empty() ? 0.05 : LongestStride;
}

Column Equilibria::Unknowns(const Column& place) const
{
  const Index size = this->Models.Size();
  const Index mixes = this->Metric.size() - size;
  Column unknowns = Column::Zero(size + mixes);
  unknowns.head(size) = OnWalls(this->Models, this->Piece, place.head(size));
  if (mixes > 0)
  {
    const Dense system = this->System(unknowns);
    unknowns.tail(mixes) = -LeastSquares(system.rightCols(mixes), system.col(0));
  }
  return unknowns;
}

Dense Equilibria::System(const Column& place) const
{
  const Family& family = this->Models;
  Dense system = MixedRates(family, this->Piece, place);
  // A rule such as wi^0.01 is undefined past a wall, and so steep beside it that Newton's steps
  // vanish. A state there is sent straight to where its own rate is zero.
  const bool isPast = !system.allFinite() && !system.col(0).isZero(0);
  Column inside = place;
  for (const Index i : this->Free)
  {
    inside[i] = std::clamp(place[i], family.Floor[i] + Slack, family.Ceiling[i] - Slack);
  }
  if (isPast)
  {
    system = MixedRates(family, this->Piece, inside);
  }
  for (Index i = 0; i < family.States && system.col(0).allFinite(); ++i)
  {
    const int held = this->Piece.Walls[i];
    const int wall = held != 0 ? held : WallAt(family, place, i, isPast ? Slack : Contact);
    const double depth = wall * (BoundOf(family, i, wall) - place[i]);
    const double pull = -depth * system(i, 1 + i);
    const auto endsThere = [&]
    {
      Column beyond = inside;
      beyond[i] = BoundOf(family, i, wall) + wall * Contact;
      return MixedRates(family, this->Piece, beyond).col(0).hasNaN();
    };
    // Whether its own step is longer than its distance from the wall.
    const bool leaps = depth > Slack / 2 && pull > 0 && std::abs(system(i, 0)) > pull;
    if (wall != 0 && (held != 0 || isPast || (leaps && endsThere())))
    {
      constexpr double most = 10 * Contact;
      const double rest = held != 0 ? 0 : RestingDepth(family, this->Piece, inside, i, wall, most);
      system.row(i).setZero();
      system.col(1 + i) = -Column::Unit(family.States, i);
      system(i, 0) = isPast && rest == most ? std::nan("") : wall * (depth - rest);
    }
  }
  if (system.col(0).isZero(0))
  {
    system = system.array().isFinite().select(system, 0);
  }
  for (const Index which : this->Piece.Sliding)
  {
    system.conservativeResize(system.rows() + 1, Eigen::NoChange);
    system.bottomRows(1).setZero();
    system.bottomLeftCorner(1, 1 + family.Size()) =
      family.Levels(place, this->Piece.Sides).row(which);
  }
  return system;
}

Dense Equilibria::Jacobian(const Dense& system) const
{
  return this->Piece.Sliding.empty() ? Among(system, this->Free) : Dense();
}

Column Equilibria::Balance(const Column& place) const
{
  const Index size = place.size();
  Column typical = Column::Zero(this->Models.States + size - this->Models.Size());
  for (const double side : { 0.0, 0.05, -0.05 })
  {
    const Column off =
      this->System(place + side * Column::LinSpaced(size, 0.6, 1)).rightCols(size).rowwise().norm();
    typical = (off.array() > typical.array() && off.array() < Infinity).select(off, typical);
  }
  return (typical.array() > Negligible).select(typical.cwiseInverse(), 1);
}

Dense Equilibria::Directions(const Column& place) const
{
  const Dense slopes =
    this->Balance(place).asDiagonal() * this->System(place).rightCols(place.size());
  return NullSpace(slopes.array().isFinite().select(slopes, 0), 1e-3);
}

std::optional<CurvePoint> Equilibria::Near(const Column& guess, const Column& heading, double reach)
{
  const std::optional<CurvePoint> found = Correct(*this, guess, heading, reach);
  return found && (GuardsOf(this->Models, this->Piece, found->Place).array() >= 0).all()
    ? found
    : std::nullopt;
}

std::optional<Dense> Equilibria::Linearize(const Column& place, const Column& normal)
{
  this->Last = this->System(place);
  const Column sizes = this->Last.rightCols(place.size()).cwiseAbs().rowwise().maxCoeff();
  const Column factors = (sizes.array() > Negligible).select(sizes.cwiseInverse(), 1);
  return LinearizeDense(factors.asDiagonal() * this->Last, normal);
}

// Far from the window, steps grow with the distance.
void Equilibria::Adapt(CurvePoint& point)
{
  for (Index i = 0; i < this->Models.States; ++i)
  {
    this->Metric[i] = std::pow(1 + 4 * this->Models.DistanceOutside(i, point.Place[i]), -2);
  }
}

Column Equilibria::Tests(const CurvePoint& point)
{
  const Column guards = GuardsOf(this->Models, this->Piece, point.Place);
  std::vector<double> tests(guards.data(), guards.data() + guards.size());
  const double slope = point.Tangent[this->Models.States];
  tests.push_back(std::abs(slope) > 1e-13 ? slope : 0);

  const Dense jacobian = this->Jacobian(this->Last);
  const std::vector<Eigenvalue> values = SortedEigenvalues(jacobian);
  const double noise = 1e-13 * jacobian.norm();
  Dense bordered(point.Place.size(), point.Place.size());
  bordered << this->Last.rightCols(point.Place.size()), point.Tangent.transpose();
  const double determinant = Determinant(bordered);
  tests.push_back(
    std::abs(determinant) > 1e-13 * bordered.rowwise().norm().prod() ? determinant : 0);
  // A branch may leave along any wall that this one grazes.
  for (int held = 1; held < 1 << this->Grazing.size(); ++held)
  {
    std::vector<Index> free = this->Free;
    for (std::size_t k = 0; k < this->Grazing.size(); ++k)
    {
      if ((held >> k & 1) != 0)
      {
        free.erase(std::find(free.begin(), free.end(), this->Grazing[k]));
      }
    }
    tests.push_back(Determinant(Among(this->Last, free)));
  }
  for (const Eigenvalue value : values)
  {
    tests.push_back(std::abs(value.real()) > noise ? value.real() : 0);
  }
  return Column::Map(tests.data(), static_cast<Index>(tests.size()));
}

}
