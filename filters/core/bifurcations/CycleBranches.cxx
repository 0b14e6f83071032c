#include "core/bifurcations/CycleBranches.h"

namespace hebbian
{
namespace
{

double SizeOf(const Cycle& cycle)
{
  return Largest(cycle.Extent.Upper - cycle.Extent.Lower);
}

// As a share of the larger one's size and period.
double Difference(const Cycle& a, const Cycle& b)
{
  return std::max(
           Largest(a.Extent.Lower - b.Extent.Lower), Largest(a.Extent.Upper - b.Extent.Upper)) /
    std::max(SizeOf(a), SizeOf(b)) +
    std::abs(a.Period - b.Period) / std::max(a.Period, b.Period);
}

// In shorter steps where one fails. A step that changes the cycle much has jumped to another.
std::optional<Cycle> Continued(
  const Family& family, const Cycle& cycle, double from, double to, int depth)
{
  std::optional<Cycle> next = family.ModelAt(to).GetSolver().CycleNear(cycle);
  if (next && Difference(*next, cycle) < 0.3)
  {
    return next;
  }
  const double middle = (from + to) / 2;
  next = depth > 0 ? Continued(family, cycle, from, middle, depth - 1) : std::nullopt;
  return next ? Continued(family, *next, middle, to, depth - 1) : next;
}

// Takes out of the list the cycle that is within `most` of this one, if no other is nearly as near.
std::optional<Cycle> Take(std::vector<Cycle>& list, const Cycle& like, double most)
{
  std::stable_sort(list.begin(), list.end(),
    [&](const Cycle& a, const Cycle& b) { return Difference(a, like) > Difference(b, like); });
  const double least = list.empty() ? Infinity : Difference(list.back(), like);
  if (least > most || (list.size() > 1 && Difference(list[list.size() - 2], like) < 3 * least))
  {
    return std::nullopt;
  }
  Cycle taken = std::move(list.back());
  list.pop_back();
  return taken;
}

// A cycle that grows from a Hopf point is still round it at the next value, and near its period.
std::optional<CycleAt> BirthOf(const CycleAt& end, double next, const std::vector<Bifurcation>& all)
{
  for (const Bifurcation& hopf : all)
  {
    const Vector& w = hopf.Point.Weights;
    const double period = 2 * static_cast<double>(EIGEN_PI) / hopf.Frequency;
    // The cycle may be too small to find at the value that is nearest to the point.
    const double share = (hopf.Value - end.Value) / (next - end.Value);
    if (hopf.Kind == Bifurcation::Hopf && share > 0 && share < 1.05 &&
      Largest(end.Loop.Extent.Clamp(w) - w) < 0.5 * SizeOf(end.Loop) &&
      std::abs(end.Loop.Period / period - 1) < 0.4)
    {
      return CycleAt{ hopf.Value, { {}, { w, w }, period, 1, end.Loop.Kind } };
    }
  }
  return std::nullopt;
}

}

std::vector<CycleBranch> JoinCycles(const Family& family, const std::vector<double>& values,
  std::vector<std::vector<Cycle>> found, const std::vector<Bifurcation>& bifurcations)
{
  std::vector<CycleBranch> branches;
  std::vector<std::vector<Cycle>> joined(values.size());
  const auto count = static_cast<Index>(values.size());
  const auto extend = [&](CycleBranch& branch, Index step)
  {
    for (Index k = branch.back().Layer + step; k >= 0 && k < count; k += step)
    {
      const CycleAt& last = branch.back();
      std::optional<Cycle> next = Take(found[k], last.Loop, 0.1);
      if (next && next->Kind != last.Loop.Kind)
      {
        found[k].push_back(*std::exchange(next, std::nullopt));
      }
      if (!next && (next = Continued(family, last.Loop, last.Value, values[k], 3)))
      {
        const auto isSame = [&](const Cycle& other) { return Difference(other, *next) < 1e-4; };
        const bool isTaken = std::any_of(joined[k].begin(), joined[k].end(), isSame);
        next = isTaken ? std::nullopt : std::optional(Take(found[k], *next, 1e-4).value_or(*next));
      }
      if (!next)
      {
        if (const std::optional<CycleAt> birth = BirthOf(last, values[k], bifurcations))
        {
          branch.push_back(*birth);
        }
        return;
      }
      branch.push_back({ values[k], joined[k].emplace_back(*next), k });
    }
  };
  for (Index k = 0; k < count; ++k)
  {
    while (!found[k].empty())
    {
      CycleBranch branch = { { values[k], joined[k].emplace_back(found[k].front()), k } };
      found[k].erase(found[k].begin());
      extend(branch, -1);
      std::reverse(branch.begin(), branch.end());
      extend(branch, 1);
      branches.push_back(std::move(branch));
    }
  }
  return branches;
}

}
