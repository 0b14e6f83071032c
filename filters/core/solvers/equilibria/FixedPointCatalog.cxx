#include "core/solvers/equilibria/FixedPointCatalog.h"

#include "core/solvers/equilibria/Continua.h"
#include "core/solvers/equilibria/Krawczyk.h"
#include "core/solvers/integration/Integrator.h"

namespace hebbian
{
namespace
{

struct Candidate
{
  StateVector Place;
  StateBox Box; ///< in which it lies
};

bool IsSmall(const DynamicalSystem& system, const UnresolvedRegion& region)
{
  return MaxNorm(region.Place.Width()) < 2 * ClusterSize * system.ScaleAt(region.Place.Centre());
}

// Zero and the bounds are the likeliest places in a box that holds them.
StateVector LikeliestIn(const DynamicalSystem& system, const StateBox& box)
{
  StateVector x = box.Centre();
  for (int i = 0; i < x.size(); ++i)
  {
    for (const double special : { 0.0, system.Bounds.Lower[i], system.Bounds.Upper[i] })
    {
      x[i] = box.Lower[i] <= special && special <= box.Upper[i] ? special : x[i];
    }
  }
  return system.Bounds.Clamp(x);
}

/// Merges what Newton's method finds with what intervals prove.
class CandidateList
{
public:
  explicit CandidateList(const DynamicalSystem& system)
    : System(system)
  {
  }

  void AddProven(const StateBox& box)
  {
    if (!this->IsKnown(box))
    {
      this->Candidates.push_back({ LikeliestIn(this->System, box), box });
    }
  }

  void AddRootsFrom(const std::vector<StateVector>& seeds)
  {
    for (const Root& root : RootsFrom(this->System, seeds))
    {
      if (this->IsKnown(StateBox::Around(root.Place, NewtonTolerance)))
      {
        continue;
      }
      if (HeadingOfContinuum(this->System, root))
      {
        this->OnContinua.push_back(root);
      }
      else if (const std::optional<StateBox> box =
                 ProveRootAt(this->System, root.Place, this->System.AxesOf(root.On.Free)))
      {
        if (MayRest(this->System, box->Intervals(), root.On))
        {
          this->AddProven(*box);
        }
      }
      else
      {
        this->Unproven.push_back({ root.Place, StateBox::Around(root.Place, StalledTolerance) });
      }
    }
  }

  /// Looks for the one point in a small region. Returns whether that settles the region: where a
  /// continuous rule has a multiple root, any other is too near to tell apart from it.
  bool Resolve(const UnresolvedRegion& region)
  {
    const StateBox near = region.Place.Widened(RestDistance);
    const bool isContinuous = (region.Flaws & Enclosure::Jump) == 0;
    if (this->HasPointIn(near))
    {
      return isContinuous;
    }
    const StateVector guess = LikeliestIn(this->System, region.Place);
    std::optional<StateVector> place;
    if (isContinuous)
    {
      const Face face = this->System.FaceAlong(guess, this->System.Rate(guess));
      const std::optional<Root> root = RootFrom(this->System, { guess, face });
      const bool isPinned = MaxNorm(region.Place.Width()) < 10 * RestDistance;
      place = root && near.Contains(root->Place) ? std::optional(root->Place)
        : isPinned                               ? std::optional(guess)
                                                 : std::nullopt;
    }
    else
    {
      // A jump can hold a path, though the rate there is not zero.
      Integrator path(this->System, guess, 1, LimitTolerance);
      while (!path.IsAtRest() && path.Steps() < 100 && path.Advance())
      {
      }
      place = path.IsAtRest() ? std::optional(path.Current()) : std::nullopt;
    }
    if (!place || !near.Contains(*place))
    {
      return false;
    }
    this->Candidates.push_back({ *place, region.Place });
    return isContinuous;
  }

  /// Adds the roots that could not be proven, unless intervals have shown that they are none.
  void AdmitUnproven(const std::vector<UnresolvedRegion>& open)
  {
    for (const Candidate& root : this->Unproven)
    {
      const StateBox cluster = StateBox::Around(root.Place, ClusterSize);
      // Far out, a rate that only fades away would pass for zero.
      const bool isOpen = this->System.Domain.Contains(root.Place)
        ? std::any_of(open.begin(), open.end(),
            [&](const UnresolvedRegion& region) { return region.Place.Meets(root.Box); })
        : this->OnContinua.empty() && this->System.ScaleAt(root.Place) < 100;
      if (isOpen && !this->HasPointIn(cluster) && this->IsBoundedOn(cluster))
      {
        this->Candidates.push_back(root);
      }
    }
  }

  std::vector<Candidate> Candidates;
  std::vector<Root> OnContinua;

private:
  bool IsKnown(const StateBox& box) const
  {
    return std::any_of(this->Candidates.begin(), this->Candidates.end(),
      [&](const Candidate& other) { return other.Box.Meets(box); });
  }
  bool HasPointIn(const StateBox& box) const
  {
    return std::any_of(this->Candidates.begin(), this->Candidates.end(),
      [&](const Candidate& other) { return box.Contains(other.Place); });
  }

  // Newton's method is also drawn to a place where the rule is 0/0.
  bool IsBoundedOn(const StateBox& box) const
  {
    const StateBox& bounds = this->System.Bounds;
    const Enclosures rates = this->System.RatesOver(
      StateBox{ bounds.Clamp(box.Lower), bounds.Clamp(box.Upper) }.Intervals());
    return std::all_of(
      rates.begin(), rates.end(), [](const Enclosure& rate) { return IsBounded(rate.Range); });
  }

  const DynamicalSystem& System;
  std::vector<Candidate> Unproven;
};

// In boxes, for about half a second at most.
double BudgetFor(const DynamicalSystem& system, bool hasContinua)
{
  const double operations = system.Field().RatesAndJacobian.Operations();
  const double perBox = 50 + operations + std::pow(system.Size, 3);
  return std::max(30.0, (hasContinua ? 1e6 : 1.2e7) / perBox);
}

std::string DoubtText(const DynamicalSystem& system, const std::vector<UnresolvedRegion>& regions)
{
  UnresolvedRegion all = regions.front();
  std::for_each(regions.begin(), regions.end(), [&](const auto& region) { all.Include(region); });
  const char* flaw = !all.IsBounded ? "is undefined or infinite"
                                    : ((all.Flaws & Enclosure::Jump) != 0 ? "jumps" : "");
  std::string text = Text("The fixed points ", system.PlaceText(all.Place),
    " cannot all be proven, so some may be missing.");
  if (*flaw)
  {
    text += Text(" The rule ", flaw, " there.");
  }
  if (!*flaw || !IsSmall(system, all))
  {
    text += " They may form a continuum, or be too costly to tell apart. The list is what Newton's "
            "method finds, and is unproven.";
  }
  const StateBox usual = system.Window.Widened(10).WithHead(system.Inputs, all.Place);
  if (!usual.Contains(all.Place.Lower) || !usual.Contains(all.Place.Upper))
  {
    text += " A range for each variable, such as theta in 0..5 in Variables, makes a proof easier.";
  }
  return text;
}

}

FixedPointCatalog::FixedPointCatalog(
  const RuleEquation& rule, const DynamicalSystem& system, double typicalWeight)
{
  CandidateList list(system);
  const bool isEndless = system.Field().IsPeriodic && !system.IsBoxed();
  const std::vector<StateVector> ends =
    EndsOfPaths(rule, system, system.Window, isEndless ? 64 : 0, 1000);
  if (!system.IsBoxed())
  {
    list.AddRootsFrom(isEndless ? ends : SeedsRoundOrigin(rule, system, typicalWeight));
  }
  list.AddRootsFrom(SeedsRoundWindow(rule, system, 1));
  const auto hasContinua = [&]
  {
    return std::any_of(list.OnContinua.begin(), list.OnContinua.end(),
      [&](const Root& root) { return system.Domain.Contains(root.Place); });
  };
  const IntervalSearch search(system, BudgetFor(system, hasContinua()));
  for (const StateBox& box : search.Proven)
  {
    list.AddProven(box);
  }
  for (const UnresolvedRegion& region : search.Unresolved)
  {
    if (!IsSmall(system, region) || !region.IsBounded || !list.Resolve(region))
    {
      this->Unresolved.push_back(region);
    }
  }
  if (!this->Unresolved.empty())
  {
    this->Doubt = DoubtText(system, this->Unresolved);
    list.AddRootsFrom(SeedsRoundWindow(rule, system, hasContinua() ? 2 : 4 * system.Size));
  }
  list.AdmitUnproven(this->Unresolved);
  this->OnContinua = list.OnContinua;

  // Of a periodic rule's endless points, those beyond the domain count only if paths end there.
  bool goesOn = false;
  for (const Candidate& own : list.Candidates)
  {
    const bool isBeyond = isEndless && system.Domain.DistanceTo(own.Place) > RootBlur;
    goesOn |= isBeyond;
    if (isBeyond &&
      std::none_of(ends.begin(), ends.end(),
        [&](const StateVector& end) { return MaxNorm(end - own.Place) < 5 * ClusterSize; }))
    {
      continue;
    }
    double clearance = system.ScaleAt(own.Place);
    for (const Candidate& other : list.Candidates)
    {
      clearance =
        &other == &own ? clearance : std::min(clearance, MaxNorm(other.Place - own.Place));
    }
    this->Isolated.push_back(ClassifyFixedPoint(system, own.Place, own.Box, clearance));
  }

  // Points that go on beyond the window are counted from its middle, so that a wider one keeps
  // their numbers. Rounding keeps equal coordinates equal.
  const auto key = [&](const Equilibrium& point)
  {
    const StateVector& x = point.At.Place;
    const StateVector offset = (x - system.Window.Centre()).cwiseQuotient(system.Window.Width());
    std::vector<double> values = { goesOn ? offset.head(system.Inputs).norm() : 0 };
    values.insert(values.end(), x.begin(), x.end());
    std::transform(values.begin(), values.end(), values.begin(),
      [](double value) { return std::round(value / StalledTolerance); });
    return values;
  };
  std::stable_sort(this->Isolated.begin(), this->Isolated.end(),
    [&](const Equilibrium& a, const Equilibrium& b) { return key(a) < key(b); });
  for (Equilibrium& equilibrium : this->Isolated)
  {
    FixedPoint& point = equilibrium.Point;
    point.IsNumbered = point.Kind == Stability::Stable;
    if (point.IsNumbered)
    {
      point.Outcome = FirstNumberedOutcome + static_cast<int>(this->Attractors.size());
      this->Attractors.push_back(point);
    }
  }
}

}
