#include "core/solvers/equilibria/IntervalSearch.h"

#include "core/base/Abort.h"
#include "core/solvers/equilibria/Krawczyk.h"

#include <deque>

namespace hebbian
{
namespace
{

/// Splits boxes on one face until each is proven to hold one root or none.
class FaceSearch
{
public:
  FaceSearch(const DynamicalSystem& system, const Face& face, IntervalSearch& result)
    : System(system)
    , On(face)
    , Unknowns(system.AxesOf(face.Free))
    , Middle(system.Window.Centre())
    , Result(result)
  {
  }

  // Large boxes go first, so that what the budget leaves over is as small as can be.
  void Run(double budget)
  {
    const StateBox& domain = this->System.Domain;
    const StateBox whole = { this->System.Placed(domain.Lower, this->On),
      this->System.Placed(domain.Upper, this->On) };
    const std::size_t before = this->Result.Proven.size();
    this->Waiting = { whole.Intervals() };
    bool isSpent = false;
    for (double spent = 0; !this->Waiting.empty(); ++spent)
    {
      HeedAbort();
      const IntervalVector box = this->Waiting.front();
      this->Waiting.pop_front();
      const std::size_t proven = this->Result.Proven.size();
      // Each box that waits will take several more.
      const double needed = spent + 4 * static_cast<double>(this->Waiting.size());
      isSpent = isSpent || needed > budget * (1 + static_cast<double>(proven - before) / 200) ||
        proven >= IntervalSearch::MostProven;
      if (MayRest(this->System, box, this->On) && (isSpent || !this->Decide(box)))
      {
        this->AddUnresolved(box);
      }
    }
  }

private:
  // Far from the window, as a share of the distance.
  double SizeOf(const IntervalVector& box, int i) const
  {
    return width(box[i]) / (1 + norm(box[i] - this->Middle[i]) / 4);
  }
  double SizeOf(const IntervalVector& box) const
  {
    double size = 0;
    for (const int i : this->Unknowns)
    {
      size = std::max(size, this->SizeOf(box, i));
    }
    return size;
  }

  void AddRoot(const IntervalVector& box)
  {
    const IntervalVector tight = Tightened(this->System, box, this->Unknowns);
    const StateBox root = StateBox::Of(tight);
    std::vector<StateBox>& proven = this->Result.Proven;
    if (MayRest(this->System, tight, this->On) &&
      std::none_of(
        proven.begin(), proven.end(), [&](const StateBox& other) { return other.Meets(root); }))
    {
      proven.push_back(root);
    }
  }

  // Returns false if the box can be neither decided nor made smaller.
  bool Decide(IntervalVector box)
  {
    const IntervalVector wider = Inflated(box, this->Unknowns, 0.05);
    const MeanValueForm form(this->System, wider, this->Unknowns);
    if (form.IsValid)
    {
      const double before = this->SizeOf(box);
      if (!form.Contract(box))
      {
        return true;
      }
      const MeanValueForm combined = form.Preconditioned();
      if (!combined.Contract(box))
      {
        return true;
      }
      if (const auto root = ProveRoot(this->System, wider, this->Unknowns, combined))
      {
        this->AddRoot(*root);
        return true;
      }
      if (before < StalledTolerance && form.IsCentredOnRoot())
      {
        return false;
      }
      if (this->SizeOf(box) < 0.5 * before && before > NewtonTolerance)
      {
        this->Waiting.push_back(box);
        return true;
      }
    }
    const int axis = this->AxisToSplit(box, form);
    if (axis < 0)
    {
      return false;
    }
    // Off centre, since roots favour the middle. A variable's reach spans many powers of ten.
    const auto between = [](double a, double b) { return a + 0.4817 * (b - a); };
    const Interval range = box[axis];
    const double middle = this->Middle[axis];
    const double cut = width(range) > 2 && this->SizeOf(box, axis) > 0.1
      ? middle +
        std::sinh(between(std::asinh(range.lower() - middle), std::asinh(range.upper() - middle)))
      : between(range.lower(), range.upper());
    for (const Interval& half : { Interval(range.lower(), cut), Interval(cut, range.upper()) })
    {
      box[axis] = half;
      this->Waiting.push_back(box);
    }
    return true;
  }

  // The one along which the rates vary most. Beside a singular wall, a root may be very near it.
  int AxisToSplit(const IntervalVector& box, const MeanValueForm& form) const
  {
    const Axes& axes = this->Unknowns;
    StateVector scores = StateVector::Zero(this->System.Size);
    for (std::size_t i = 0; i < axes.size() && form.IsValid; ++i)
    {
      StateVector changes = StateVector::Zero(this->System.Size);
      for (std::size_t j = 0; j < axes.size(); ++j)
      {
        changes[axes[j]] = norm(form.Jacobian(i, j)) * width(box[axes[j]]);
      }
      scores += changes / (changes.sum() + Negligible);
    }
    const double size = this->SizeOf(box);
    const double finest = form.IsValid ? NewtonTolerance : 1e-30;
    int best = -1;
    for (const int j : axes)
    {
      scores[j] += this->SizeOf(box, j) / size;
      const bool canSplit = width(box[j]) > std::max(16 * Epsilon * norm(box[j]), finest);
      best = canSplit && (best < 0 || scores[j] > scores[best]) ? j : best;
    }
    return best;
  }

  void AddUnresolved(const IntervalVector& box)
  {
    UnresolvedRegion region = { StateBox::Of(box) };
    // Wider, to catch a jump or a pole on its edge.
    for (const Enclosure& rate : this->System.RatesOver(Inflated(box, this->Unknowns, 1)))
    {
      region.Flaws |= rate.Flaws;
      region.IsBounded &= IsBounded(rate.Range);
    }
    // Past so many regions, all are joined.
    constexpr std::size_t most = 256;
    std::vector<UnresolvedRegion>& regions = this->Result.Unresolved;
    const double gap = regions.size() < most ? ClusterSize / 20 : Infinity;
    for (std::size_t k = regions.size(); k-- > 0;)
    {
      if (regions[k].Place.Meets(region.Place.Widened(gap)))
      {
        region.Include(regions[k]);
        regions.erase(regions.begin() + static_cast<std::ptrdiff_t>(k));
      }
    }
    regions.push_back(region);
  }

  const DynamicalSystem& System;
  Face On;
  Axes Unknowns;
  StateVector Middle;
  IntervalSearch& Result;
  std::deque<IntervalVector> Waiting;
};

}

bool MayRest(const DynamicalSystem& system, const IntervalVector& box, const Face& face)
{
  const Enclosures rates = system.RatesOver(box);
  bool mayRest = true;
  for (int i = 0; i < system.Size; ++i)
  {
    const bool isHeld = i < system.Inputs && !face.Free[i];
    mayRest &= isHeld ? (face.Outward(i) * rates[i].Range).upper() >= 0 : zero_in(rates[i].Range);
    mayRest &= box[i].upper() >= system.Bounds.Lower[i] && box[i].lower() <= system.Bounds.Upper[i];
  }
  return mayRest;
}

IntervalSearch::IntervalSearch(const DynamicalSystem& system, double budget)
{
  for (const Face& face : system.Faces())
  {
    FaceSearch(system, face, *this)
      .Run(face.Free == AllWeights(system.Inputs) ? budget : budget / 8);
  }
}

}
