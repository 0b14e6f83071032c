#include "core/bifurcations/Halving.h"

namespace hebbian
{
namespace
{

class Halver
{
public:
  Halver(const Family& family, bool isThorough, std::vector<Census>& found)
    : Models(family)
    , IsThorough(isThorough)
    , Found(found)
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
    Census found =
      isWide ? this->Models.Between(value, a, b) : this->Models.Follow(value, { &a, &b });
    // Where the branches from the two ends overlap, another joins them.
    if (found.Points.size() > std::max(a.Points.size(), b.Points.size()) && !isWide && depth < 6)
    {
      found = this->Models.Survey(this->Models.ModelAt(value), value);
    }
    const Census& middle = found;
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
      else if (!this->IsThorough && a.CountStable() != b.CountStable() &&
        from->CountStable() == to->CountStable())
      {
        this->Add(*from, Census::Unresolved);
      }
      else
      {
        this->Fill(*from, *to, depth + 1);
      }
    }
  }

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
  std::vector<Census>& Found;
  int Spare = 1000;
};

void FillFromEnds(
  const Family& family, std::vector<Census>& row, std::size_t first, std::size_t last)
{
  if (const std::size_t middle = (first + last) / 2; middle > first)
  {
    const Index layer = row[middle].Layer;
    row[middle] = family.Between(row[middle].Value, row[first], row[last]);
    row[middle].Layer = layer;
    FillFromEnds(family, row, first, middle);
    FillFromEnds(family, row, middle, last);
  }
}

}

void FillRow(const Family& family, std::vector<Census>& row)
{
  FillFromEnds(family, row, 0, row.size() - 1);
}

std::vector<Census> CensusesAlong(
  const Family& family, const std::vector<Census>& row, bool isThorough)
{
  std::vector<Census> list;
  for (std::size_t k = 1; k < row.size(); ++k)
  {
    Halver(family, isThorough, list).Fill(row[k - 1], row[k], 0);
  }
  list.push_back(row.back());
  return list;
}

}
