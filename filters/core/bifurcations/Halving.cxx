#include "core/bifurcations/Halving.h"

namespace hebbian
{
namespace
{

class Halver
{
public:
  Halver(const Family& family, bool isThorough)
    : Models(family)
    , IsThorough(isThorough)
  {
  }

  /// Adds `a` and what lies between it and `b`.
  void Fill(const Census& a, const Census& b, int depth)
  {
    const double gap = b.Value - a.Value;
    if (gap <= this->Models.Resolution(a.Value))
    {
      return this->Add(a, this->IsQuiet(a, b) ? Census::Smooth : Census::Sudden);
    }
    if (--this->Spare < 0)
    {
      return this->Add(a, this->Models.Match(a, b) ? Census::Smooth : Census::Unresolved);
    }

    // Off centre, since the middle of a symmetric range is where continua are found.
    const double value = a.Value + 0.47 * gap;
    // A new branch that neither end has shows itself while the gap is wide, or not at all.
    const bool isWide = depth < 2 && this->IsThorough;
    const Census middle =
      isWide ? this->Models.Between(value, a, b) : this->Models.Follow(value, { &a, &b });
    const bool isExplained = !this->IsThorough ||
      (!isWide && !(this->Models.Match(a, middle) && this->Models.Match(middle, b)));
    // Two points that cross midway in one half leave it quiet, but not the other half as well.
    const bool isQuiet = !isExplained && this->IsQuiet(a, middle) && this->IsQuiet(middle, b);
    for (const auto& [from, to] : { std::pair(&a, &middle), std::pair(&middle, &b) })
    {
      if (isExplained ? this->Models.Match(*from, *to) : isQuiet)
      {
        this->Add(*from, Census::Smooth);
      }
      else
      {
        this->Fill(*from, *to, depth + 1);
      }
    }
  }

  std::vector<Census> Found;

private:
  void Add(const Census& census, Census::Gaps gap) { this->Found.emplace_back(census).Gap = gap; }

  bool IsQuiet(const Census& a, const Census& b) const
  {
    if (!this->Models.Match(a, b))
    {
      return false;
    }
    const Links links = this->Models.Link(a, b);
    for (std::size_t i = 0; i < links.size() && this->IsThorough; ++i)
    {
      if (!IsSteady(a.Points[i], b.Points[links[i]]))
      {
        return false;
      }
    }
    return true;
  }

  const Family& Models;
  bool IsThorough;
  int Spare = 1000;
};

}

std::vector<Census> CensusesBetween(
  const Family& family, const Census& first, const Census& last, bool isThorough)
{
  Halver halver(family, isThorough);
  halver.Fill(first, last, 0);
  return std::move(halver.Found);
}

}
