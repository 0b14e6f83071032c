#include "core/bifurcations/Branches.h"

namespace hebbian
{
namespace
{

// A bifurcation at an end of the range is seen only from both sides.
constexpr double Overrun = 1e-3;
// How far from a bifurcation the other branches are looked for.
constexpr double Probe = 3e-4;
constexpr double SamePoint = 1e-6;
constexpr int MostBranchSteps = 20000;
constexpr std::size_t MostStretches = 2000;

// Whether the solutions through a point all have its value of the parameter.
bool IsLevel(Equilibria& problem, const CurvePoint& point)
{
  const auto isFlat = [&](const CurvePoint& one)
  { return std::abs(one.Tangent[problem.Models.States]) < 1e-7; };
  const auto goesOn = [&](double step)
  {
    const auto next = Correct(problem, point.Place + step * point.Tangent, point.Tangent, 0.03);
    return next && isFlat(*next);
  };
  return isFlat(point) && (goesOn(0.03) || goesOn(-0.03));
}

// Both ways along each column, and along a few mixes of each two.
std::vector<Column> Headings(const Dense& basis)
{
  std::vector<Column> headings;
  for (Index i = 0; i < basis.cols(); ++i)
  {
    headings.insert(headings.end(), { basis.col(i), -basis.col(i) });
    for (Index j = 0; j < i && basis.cols() < 5; ++j)
    {
      for (int k = 0; k < 12; ++k)
      {
        const double angle = (k + 0.4) * static_cast<double>(EIGEN_PI) / 6;
        headings.emplace_back(std::cos(angle) * basis.col(i) + std::sin(angle) * basis.col(j));
      }
    }
  }
  return headings;
}

}

bool Branches::Offer(const Column& place, double reach)
{
  Equilibria problem(this->Models, RegimeAt(this->Models, place));
  const Column guess = problem.Unknowns(place);
  const Dense basis = problem.Directions(guess);
  const Column onward = basis * basis.row(this->Models.States).transpose();
  const std::optional<CurvePoint> found =
    problem.Near(guess, onward.norm() > 0.01 ? onward.normalized() : Column(basis.col(0)), reach);
  // A multiple root is known only roughly.
  if (found && !this->IsKnown(found->Place, basis.cols() > 1 ? Probe : SamePoint))
  {
    this->Seeds.push_back({ problem.Piece, *found });
  }
  for (; !this->Seeds.empty(); this->Seeds.pop_front())
  {
    const Seed seed = this->Seeds.front();
    if (!this->IsKnown(seed.Point.Place, SamePoint))
    {
      this->Stretches.size() < MostStretches ? this->Trace(seed)
                                             : this->Stalls.push_back(seed.Point.Place);
    }
  }
  return found || this->IsKnown(place, Probe);
}

bool Branches::IsKnown(const Column& place, double tolerance) const
{
  const Index p = this->Models.States;
  const Column own = place.head(p + 1);
  for (const Stretch& stretch : this->Stretches)
  {
    Equilibria problem(this->Models, stretch.Piece);
    for (std::size_t k = 1; k < stretch.Points.size(); ++k)
    {
      const CurvePoint& a = stretch.Points[k - 1];
      CurvePoint b = stretch.Points[k];
      if (own[p] > a.Place[p] - tolerance && own[p] < b.Place[p] + tolerance)
      {
        problem.Adapt(b);
        if (Passes(problem, a, b, own, tolerance))
        {
          return true;
        }
      }
    }
  }
  return this->Models.DistanceOutside(p, own[p]) > Overrun || this->Models.IsRemote(own);
}

void Branches::Trace(const Seed& seed)
{
  const Family& family = this->Models;
  const Index p = family.States;
  Equilibria problem(family, seed.Piece);
  CurvePoint start = seed.Point;
  if (IsLevel(problem, start))
  {
    const auto isThere = [&](const Bifurcation& other)
    { return std::abs(other.Place[p] - start.Place[p]) < SamePoint; };
    if (std::none_of(this->Bifurcations.begin(), this->Bifurcations.end(), isThere))
    {
      this->Add({ Bifurcation::Degenerate, start.Place }, false);
    }
    return;
  }
  for (const Index i : problem.Free)
  {
    if (std::min(start.Place[i] - family.Floor[i], family.Ceiling[i] - start.Place[i]) < 1e-12 &&
      std::abs(start.Tangent[i]) < 1e-9)
    {
      problem.Grazing.push_back(i);
    }
  }

  Trail trail = { { start, -1 } };
  if (!this->Walk(problem, start, trail))
  {
    std::reverse(trail.begin(), trail.end());
    for (auto& node : trail)
    {
      node.first.Tangent *= -1;
    }
    start.Tangent *= -1;
    this->Walk(problem, start, trail);
  }
  Stretch stretch = { seed.Piece, {} };
  for (const auto& [point, bifurcation] : trail)
  {
    stretch.Points.push_back({ point.Place, point.Tangent });
    if (stretch.Points.size() > 1 && (bifurcation >= 0 || &point == &trail.back().first))
    {
      stretch.Ends[1] = bifurcation;
      if (stretch.Points.front().Place[p] > point.Place[p])
      {
        std::reverse(stretch.Points.begin(), stretch.Points.end());
        std::swap(stretch.Ends[0], stretch.Ends[1]);
        for (CurvePoint& one : stretch.Points)
        {
          one.Tangent *= -1;
        }
      }
      this->Stretches.push_back(std::exchange(stretch, { seed.Piece, { point } }));
    }
    stretch.Ends[0] = stretch.Points.size() == 1 ? bifurcation : stretch.Ends[0];
  }
}

// Adds to the trail until the branch ends. Returns whether it has closed on itself.
bool Branches::Walk(Equilibria& problem, const CurvePoint& start, Trail& trail)
{
  const Family& family = this->Models;
  const Index p = family.States;
  const Index guards = GuardsOf(family, problem.Piece, start.Place).size();
  Continuation path(problem, start);
  for (int steps = 0; steps < MostBranchSteps; ++steps)
  {
    this->Report(20);
    const Column here = path.Current.Place;
    const double slope = path.Current.Tangent[p];
    const double room = slope > 0 ? family.Upper[p] - here[p] : here[p] - family.Lower[p];
    if (room < -Overrun || family.IsRemote(here))
    {
      return false;
    }
    if (!path.Advance((room + 2 * Overrun) / std::abs(slope)))
    {
      const bool isAtEnd =
        std::min(here[p] - family.Lower[p], family.Upper[p] - here[p]) < SamePoint;
      if (isAtEnd || !family.IsSmoothNear(here, SamePoint))
      {
        trail.back().second = isAtEnd ? -1 : this->Add({ Bifurcation::Border, here }, true);
        return false;
      }
      break;
    }
    // What happens on a border is seen from the border itself.
    const auto exit = std::find_if(path.Crossings.begin(), path.Crossings.end(),
      [&](const Crossing& crossing) { return crossing.Test < guards; });
    const bool leaves = exit != path.Crossings.end();
    for (const Crossing& crossing : path.Crossings)
    {
      const bool isExit = leaves && &crossing == &*exit;
      const Column& at = crossing.At.Place;
      // Rounding makes false zeros beside an end of the range at which the rule is singular.
      const bool isMute = (leaves && (at - exit->At.Place).norm() < problem.Bracket) ||
        (std::min(at[p] - family.Lower[p], family.Upper[p] - at[p]) < 1e-5 &&
          !family.IsSmoothNear(at, 1e-5));
      const int found = isExit || !isMute ? this->Explain(problem, crossing) : -1;
      if (found >= 0 && found != trail.back().second)
      {
        const auto again = std::find_if(trail.begin(), trail.end(),
          [&](const auto& node)
          { return node.second == found && node.first.Tangent.dot(crossing.At.Tangent) > 0.9; });
        const bool hasClosed = again != trail.end();
        trail.erase(trail.begin(), hasClosed ? again : trail.begin());
        trail.emplace_back(crossing.At, found);
        if (hasClosed)
        {
          return true;
        }
      }
      if (isExit)
      {
        return false;
      }
    }
    trail.emplace_back(path.Current, -1);
  }
  this->Stalls.push_back(path.Current.Place);
  return false;
}

// The number of the bifurcation at a test's zero, or -1 if nothing happens there.
int Branches::Explain(const Equilibria& problem, const Crossing& crossing)
{
  const Family& family = this->Models;
  CurvePoint at = crossing.At;
  const Index rates = problem.Piece.Sliding.empty() ? static_cast<Index>(problem.Free.size()) : 0;
  const Index which = crossing.Test - (crossing.Before.Tests.size() - rates);
  if (which >= 0)
  {
    // Rates that pass zero together change places, so only their sum is straight.
    const Column before = crossing.Before.Tests.tail(rates);
    const Column after = crossing.After.Tests.tail(rates);
    const Column passes = (before.array().sign() != after.array().sign()).cast<double>();
    at = Interpolate(problem, crossing.Before, crossing.After,
      std::clamp(passes.dot(before) / passes.dot(before - after), 0.0, 1.0));
  }
  const Index turn = GuardsOf(family, problem.Piece, at.Place).size();
  Bifurcation found = { Bifurcation::Fold, at.Place.head(family.Size()), problem.Piece };
  found.Place[family.States] = family.Rounded(family.States, found.Place[family.States]);
  if (crossing.Test < turn)
  {
    const bool isLevel = this->Depart(found.Place, {}) == Bifurcation::Degenerate;
    found.Kind = isLevel ? Bifurcation::Degenerate : Bifurcation::Border;
  }
  if (crossing.Test <= turn)
  {
    return this->Add(found, true);
  }

  const Dense jacobian = problem.Jacobian(problem.System(at.Place));
  const double frequency = which < 0 ? 0 : std::abs(SortedEigenvalues(jacobian)[which].imag());
  if (frequency > 1e-5 * jacobian.norm())
  {
    // A cycle has no room to turn in a plane that a wall cuts.
    const Dense plane = HopfPlane(problem, at.Place, frequency);
    const auto isCut = [&](Index i) { return plane.row(i).norm() > SamePoint; };
    if (std::any_of(problem.Grazing.begin(), problem.Grazing.end(), isCut))
    {
      return -1;
    }
    const double coefficient = LyapunovCoefficient(problem, at.Place, frequency);
    return this->Add(
      { Bifurcation::Hopf, found.Place, problem.Piece, frequency,
        coefficient > 0 ? 1 : -(coefficient < 0), 2 * static_cast<double>(EIGEN_PI) / frequency },
      true);
  }
  const std::optional<Bifurcation::Kinds> kind =
    this->Depart(found.Place, at.Tangent.head(family.Size()));
  found.Kind = kind.value_or(found.Kind);
  return kind ? this->Add(found, std::abs(at.Tangent[family.States]) > 1e-3) : -1;
}

// Makes seeds of the branches that leave a place, in any regime, other than along the tangent.
// Gives the kind of bifurcation that they show, if there are any.
std::optional<Bifurcation::Kinds> Branches::Depart(const Column& place, const Column& tangent)
{
  const Family& family = this->Models;
  const Index size = family.Size();
  std::optional<Bifurcation::Kinds> kind;
  std::set<bool> sides;
  for (const Regime& regime : RegimesAround(family, place))
  {
    Equilibria problem(family, regime);
    const Column centre = problem.Unknowns(place);
    Dense basis = problem.Directions(centre);
    if (tangent.size() > 0)
    {
      const Dense shares = tangent.normalized().transpose() * basis.topRows(size);
      const Index others = basis.cols() - (shares.norm() > 0.99 ? 1 : 0);
      basis = (basis * NullSpace(shares, 0.99)).leftCols(others).eval();
    }
    for (const Column& heading : Headings(basis))
    {
      this->Report(10);
      // The pieces between borders can be very short.
      auto found = problem.Near(centre + Probe * heading, heading, 30 * Probe);
      found = found || tangent.size() > 0
        ? found
        : problem.Near(centre + 10 * SamePoint * heading, heading, Probe);
      if (!found)
      {
        continue;
      }
      const Column gap = (found->Place - centre).head(size);
      sides.insert(gap[family.States] > 0);
      bool leavesWall = false;
      for (Index i = 0; i < family.States; ++i)
      {
        leavesWall |= std::abs(gap[i]) > 1e-9 &&
          std::min(place[i] - family.Floor[i], family.Ceiling[i] - place[i]) < SamePoint;
      }
      const bool isLevel = IsLevel(problem, *found);
      const bool isHeld = static_cast<Index>(problem.Free.size()) < family.States;
      const auto own = isLevel && !(isHeld && leavesWall)
        ? Bifurcation::Degenerate
        : (leavesWall ? Bifurcation::Border : Bifurcation::Branching);
      kind = std::max(kind.value_or(own), own);
      if (isLevel)
      {
        this->Continua.insert(place[family.States]);
      }
      else if (this->FollowsForks)
      {
        // A weight that nothing presses on its bound counts as free.
        const Regime proper = RegimeAt(family, found->Place.head(size));
        this->Seeds.push_back({ { proper.Walls, regime.Sides, regime.Sliding }, *found });
      }
    }
  }
  // Where every branch turns back, as with a fold in each weight, points are born from none.
  const bool allTurn = kind == Bifurcation::Branching && sides.size() == 1 && tangent.size() > 0 &&
    std::abs(tangent[family.States]) < 1e-3;
  return allTurn ? Bifurcation::Fold : kind;
}

// Several tests and branches find the same bifurcation. One that goes straight through it, or ends
// on a border, places it most sharply.
int Branches::Add(Bifurcation found, bool isSharp)
{
  const Family& family = this->Models;
  const Index p = family.States;
  found.Place = found.Place.head(p + 1).eval();
  found.Place[p] = family.Rounded(p, found.Place[p]);
  for (Index i = 0; i < p; ++i)
  {
    for (const double wall : { family.Floor[i], family.Ceiling[i] })
    {
      found.Place[i] = std::abs(found.Place[i] - wall) < 1e-8 ? wall : found.Place[i];
    }
  }
  auto same = std::find_if(this->Bifurcations.begin(), this->Bifurcations.end(),
    [&](const Bifurcation& other)
    {
      return (other.Place - found.Place).norm() < Probe / 3 &&
        std::abs(other.Place[p] - found.Place[p]) < 1e-7 &&
        std::abs(other.Frequency - found.Frequency) <= 1e-3 * found.Frequency;
    });
  if (same == this->Bifurcations.end())
  {
    same = this->Bifurcations.insert(same, found);
  }
  const Bifurcation::Kinds kind = std::max(same->Kind, found.Kind);
  if (isSharp && found.Kind == Bifurcation::Branching && kind == found.Kind)
  {
    *same = found;
  }
  same->Kind = kind;
  return static_cast<int>(same - this->Bifurcations.begin());
}

Reals<2> Branches::SpanOf(const Stretch& stretch) const
{
  const auto valueOf = [&](int end, const CurvePoint& point)
  { return (end < 0 ? point.Place : this->Bifurcations[end].Place)[this->Models.States]; };
  return { valueOf(stretch.Ends[0], stretch.Points.front()),
    valueOf(stretch.Ends[1], stretch.Points.back()) };
}

Column Branches::PlaceAt(const Stretch& stretch, double value) const
{
  const Index p = this->Models.States;
  const auto after = std::partition_point(stretch.Points.begin() + 1, stretch.Points.end() - 1,
    [&](const CurvePoint& point) { return point.Place[p] < value; });
  Equilibria problem(this->Models, stretch.Piece);
  CurvePoint b = *after;
  problem.Adapt(b);
  Column place = problem.Unknowns(PointAt(problem, *(after - 1), b, p, value).Place).head(p + 1);
  place.head(p) = place.head(p).cwiseMax(this->Models.Floor).cwiseMin(this->Models.Ceiling);
  return place;
}

void Branches::Offer(const std::vector<Region>& boxes, std::size_t most)
{
  // Those that are far from every branch come first, and may use up the tries.
  for (const double margin : { 0.02, -Infinity })
  {
    std::vector<const Region*> open;
    for (const Region& box : boxes)
    {
      if (!this->Meets({ box.Centre(), box.Centre() }, margin))
      {
        open.push_back(&box);
      }
    }
    for (std::size_t k = 0; k < open.size(); k += 1 + 2 * open.size() / most)
    {
      this->Report(50);
      this->Offer(open[k]->Centre(), (open[k]->Upper - open[k]->Lower).norm() + ClusterSize);
    }
  }
}

bool Branches::Meets(const Region& box, double margin) const
{
  const Column lower = box.Lower.array() - margin;
  const Column upper = box.Upper.array() + margin;
  for (const Stretch& stretch : this->Stretches)
  {
    for (std::size_t k = 1; k < stretch.Points.size(); ++k)
    {
      const auto a = stretch.Points[k - 1].Place.head(lower.size()).array();
      const auto b = stretch.Points[k].Place.head(lower.size()).array();
      if ((a.min(b) <= upper.array() && a.max(b) >= lower.array()).all())
      {
        return true;
      }
    }
  }
  return false;
}

}
