#include "core/bifurcations/Sweep.h"

#include "core/base/Sharing.h"
#include "core/math/Roots.h"

namespace hebbian
{
namespace
{

// A bit for each kind of stability that the continua have. Only a closed form is sure of those.
int KindsOfContinua(const Station& station, bool isExact)
{
  int kinds = 0;
  for (const FixedSet& continuum : station.Continua)
  {
    kinds |= isExact ? 1 << static_cast<int>(continuum.front().Kind) : 1;
  }
  return kinds;
}

std::vector<std::string> WarningsOfSettings(const Sweep& sweep)
{
  for (const auto& warning :
    { sweep.Axis.Uselessness(sweep.Base), sweep.Axis.LossOfPatterns(sweep.Base) })
  {
    if (warning)
    {
      return { *warning };
    }
  }
  for (const double end : sweep.Axis.Range)
  {
    const std::vector<std::string> warnings = sweep.ModelAt(end).Warnings();
    if (!warnings.empty() && sweep.Base.Warnings().empty())
    {
      return { Text("At the end of Range, ", end, ": ", warnings.front()) };
    }
  }
  return {};
}

}

Sweep::Sweep(const Model& model, const SweepSettings& settings)
  : Base(model)
  , Axis(model, { "SweptParameter", "SweptName", "Range" }, Checked(settings).SweptParameter,
      settings.SweptName, settings.Range)
  , NumberOfLayers(settings.NumberOfValues)
  , NeedsOutcomes(settings.ComputeBasins)
  , NeedsCycles(settings.ComputeCycles)
  , IsExact(model.GetSolver().Traits().HasClosedForm)
{
  for (const double end : settings.Range)
  {
    this->ModelAt(end);
  }
}

Model Sweep::ModelAt(double value) const
{
  return Varied(this->Base, this->Axis.With(this->Base.GetParameters(), value),
    [&] { return Text("Range includes ", this->Axis.Name(), " = ", value); });
}

Model Sweep::ModelOf(Index layer) const
{
  const std::optional<Model>& solved = this->Solved[layer];
  return solved ? *solved : this->ModelAt(this->ValueOf(layer));
}

void Sweep::Search(const Executor& executor, std::vector<Station> stations)
{
  const auto search = [&](Index k)
  {
    Station& station = stations[k];
    const Index layer = station.Layer;
    const Model model = this->ModelAt(station.Values[0]);
    const bool isInner = layer > 0 && layer + 1 < this->NumberOfLayers;
    station.Search(model,
      (this->NeedsCycles && !isInner) ||
        (layer >= 0 && this->NeedsOutcomes && model.GetParameters().CyclesAreOutcomes));
    if (layer >= 0 && this->NeedsOutcomes)
    {
      this->Solved[layer] = model;
    }
    return std::move(station);
  };
  for (Station& station : ParallelMap(executor, static_cast<Index>(stations.size()), search))
  {
    this->StationOfLayer[station.Layer] = this->Stations.size();
    this->Stations.push_back(std::move(station));
  }
  this->StationOfLayer.erase(-1);
}

// The searches that give the first points of the branches. They come first at values that are not
// round, where nothing special is likely, so what is found does not hang on the layers.
void Sweep::Survey(const Executor& executor)
{
  std::vector<Station> stations(this->IsExact ? 48 : 7);
  for (std::size_t k = 0; k < stations.size(); ++k)
  {
    stations[k].Values[0] = this->Axis.Between(k, stations.size());
  }
  this->Solved.resize(this->NumberOfLayers);
  this->Search(executor.Stage(0, 0.3), std::exchange(stations, {}));
  this->HasLastingContinua = std::any_of(this->Stations.begin(), this->Stations.end(),
    [](const Station& station) { return !station.Continua.empty(); });
  const bool needsAll = this->NeedsOutcomes || this->IsExact || this->HasLastingContinua;
  for (Index layer = 0; layer < this->NumberOfLayers;
       layer += needsAll ? 1 : this->NumberOfLayers - 1)
  {
    stations.push_back({ { this->ValueOf(layer) }, layer });
  }
  this->Search(executor.Stage(0.3, 0.5), stations);
}

void Sweep::Solve(const Executor& executor)
{
  this->Survey(executor);
  this->Flows = std::make_unique<Family>(
    this->ModelAt(this->Stations[0].Values[0]), std::vector{ &this->Axis }, this->Stations);
  const Family& family = this->Models();
  double work = 0;
  const WorkReport report = [&](double evaluations)
  {
    work += evaluations;
    this->Base.GetLimits().CheckWork(
      work * (100 + 3 * family.Cost()), "Range or NumberOfValues, or turn ComputeCycles off");
    executor.Progress(1 - 0.5 / (1 + work / 2e5));
  };
  this->Warnings = WarningsOfSettings(*this);
  Branches branches(family, report);
  this->FindBranches(branches);
  this->DrawBranches(branches);
  std::copy_if(branches.Bifurcations.begin(), branches.Bifurcations.end(),
    std::back_inserter(this->Bifurcations),
    [&](const Bifurcation& found)
    { return this->Axis.Has(this->Unscaled(found.Place.tail(1)[0])); });
  this->NumberPoints();
  this->DrawContinua();
  this->FindCycles(report);
  this->NumberCycles();
  // Rounding keeps mirror images at one value, so that their weights decide the order.
  const auto key = [&](const Bifurcation& found)
  { return std::tuple(std::round(1e7 * found.Place[family.States]), found.Kind, found.Place[0]); };
  std::stable_sort(this->Bifurcations.begin(), this->Bifurcations.end(),
    [&](const Bifurcation& a, const Bifurcation& b) { return key(a) < key(b); });
}

void Sweep::FindBranches(Branches& branches)
{
  const Family& family = this->Models();
  // On a bound, a rule that keeps the sum is not its equation clipped. It rests on lines anyway.
  const bool hasBranches = !this->Base.About().KeepsSum;
  branches.FollowsForks = !this->HasLastingContinua;
  for (const Station& station : this->Stations)
  {
    for (const FixedPoint& point : station.Points)
    {
      const Column place = family.PlaceOf(point.Where(), station.Values[0] / this->Unscaled(1));
      if (hasBranches && (station.Layer < 0 || station.Doubts.empty()) &&
        !branches.Offer(place, ClusterSize) && station.Layer < 0)
      {
        branches.Stalls.push_back(place);
      }
    }
  }
  this->FindChangesOfContinua(branches.Bifurcations);
  const auto doubted = std::find_if(this->Stations.begin(), this->Stations.end(),
    [](const Station& station) { return station.Layer < 0 && !station.Doubts.empty(); });
  if (doubted != this->Stations.end())
  {
    this->Warnings.push_back(
      Text("At ", this->Axis.Name(), " = ", doubted->Values[0], ": ", doubted->Doubts.front()));
  }
  if (!this->HasLastingContinua && !HasKnownBranches(this->ModelAt(this->Axis.Range[0])))
  {
    const std::optional<Region> open = this->Prove(branches);
    if (open && doubted == this->Stations.end())
    {
      const Index p = family.States;
      this->Warnings.push_back(
        Text("For ", this->Axis.Name(), " from ", this->Unscaled(open->Lower[p]), " to ",
          this->Unscaled(open->Upper[p]), ", the fixed points ",
          family.System().PlaceText(StateBox{ open->Lower.head(p), open->Upper.head(p) }),
          " cannot all be proven, so a short branch may be missing. Narrow Range or Window."));
    }
  }
  if (!branches.Stalls.empty() && doubted == this->Stations.end())
  {
    const Column& place = branches.Stalls.front();
    this->Warnings.push_back(Text("A branch of fixed points could not be followed beyond ",
      family.System().PlaceText(StateVector(place.head(family.States))), " at ", this->Axis.Name(),
      " = ", this->Unscaled(place[family.States]), ", so it may go on."));
  }
}

// Follows any branch that no station has. Returns the region in which one may still be missing.
std::optional<Region> Sweep::Prove(Branches& branches) const
{
  const Family& family = this->Models();
  const Index p = family.States;
  // Right beside a continuum or a branch, too many points may be all but fixed to be cleared.
  constexpr double margin = 0.02;
  std::set<double> continua = branches.Continua;
  for (const Bifurcation& row : branches.Bifurcations)
  {
    continua.insert(row.Kind == Bifurcation::Degenerate ? row.Place[p] : Infinity);
  }
  const auto isByContinuum = [&](const Region& box)
  {
    const auto next = continua.lower_bound(box.Upper[p] - margin);
    return next != continua.end() && *next < box.Lower[p] + margin;
  };
  const auto isExcused = [&](const Region& box)
  {
    return isByContinuum(box) ||
      ((box.Upper - box.Lower).head(p).maxCoeff() < 2 * margin && branches.Meets(box, margin));
  };
  std::vector<Region> boxes = SearchForTurns(family, ClusterSize, isByContinuum);
  branches.Offer(boxes, 200);
  if (!std::all_of(boxes.begin(), boxes.end(), isExcused))
  {
    boxes = SearchForTurns(family, RestDistance, isExcused);
    branches.Offer(boxes, 200);
  }
  std::optional<Region> open;
  for (const Region& box : boxes)
  {
    if (!isExcused(box))
    {
      open =
        open ? Region{ open->Lower.cwiseMin(box.Lower), open->Upper.cwiseMax(box.Upper) } : box;
    }
  }
  return open;
}

// Adds the values at which continua come, go or change their stability, unless a branch shows them.
void Sweep::FindChangesOfContinua(std::vector<Bifurcation>& found) const
{
  const Family& family = this->Models();
  std::map<double, const Station*> inOrder;
  for (const Station& station : this->Stations)
  {
    inOrder[station.Values[0]] = &station;
  }
  const auto stationAt = [&](double value)
  {
    Station station = { { value } };
    station.Search(this->ModelAt(value), false);
    return station;
  };
  for (auto next = std::next(inOrder.begin()); next != inOrder.end(); ++next)
  {
    const Station& a = *std::prev(next)->second;
    const Station& b = *next->second;
    const int before = KindsOfContinua(a, this->IsExact);
    if (before == KindsOfContinua(b, this->IsExact))
    {
      continue;
    }
    const auto hasChanged = [&](double value)
    { return KindsOfContinua(stationAt(value), this->IsExact) != before; };
    Station there = before == 0 ? b : a;
    if (this->HasLastingContinua)
    {
      const double onset = Onset(hasChanged, a.Values[0], b.Values[0]) / this->Unscaled(1);
      there = stationAt(this->Unscaled(family.Rounded(family.States, onset)));
    }
    const double value = there.Values[0] / this->Unscaled(1);
    const auto isThere = [&](const Bifurcation& row)
    {
      return row.Kind == Bifurcation::Degenerate &&
        std::abs(row.Place[family.States] - value) < 1e-7;
    };
    if (!there.Continua.empty() && std::none_of(found.begin(), found.end(), isThere))
    {
      const FixedSet& largest = *std::max_element(there.Continua.begin(), there.Continua.end(),
        [](const FixedSet& one, const FixedSet& other) { return one.size() < other.size(); });
      State middle = largest[largest.size() / 2].Where();
      middle.Weights =
        largest.size() > 2 ? middle.Weights : (middle.Weights + largest[0].Weights) / 2;
      found.push_back({ Bifurcation::Degenerate, family.PlaceOf(middle, value) });
    }
  }
}

void Sweep::FindCycles(const WorkReport& report)
{
  if (!this->NeedsCycles || this->IsExact)
  {
    return;
  }
  const Family& family = this->Models();
  const double unit = this->Unscaled(1);
  std::map<double, Index> marks;
  std::multimap<double, Loop> loops;
  for (const Station& station : this->Stations)
  {
    marks[station.Values[0] / unit] = -1;
    for (const Cycle& cycle : station.Cycles)
    {
      loops.emplace(cycle.Period, LoopOf(family, cycle, station.Values[0] / unit));
    }
  }
  for (Index layer = 0; layer < this->NumberOfLayers; ++layer)
  {
    marks[this->ValueOf(layer) / unit] = layer;
  }
  CycleBranches cycles(family, this->Bifurcations, marks, report);
  // The shortest come first, since longer ones may branch off them.
  for (const auto& entry : loops)
  {
    cycles.Offer(entry.second);
  }
  this->Cycles = std::move(cycles.All);
  if (!cycles.Stalls.empty())
  {
    this->Warnings.push_back(Text("A branch of cycles could not be followed beyond ",
      this->Axis.Name(), " = ", this->Unscaled(cycles.Stalls[0].Value), ", where its period is ",
      this->Base.Tau() * cycles.Stalls[0].Period, ", so it may go on."));
  }
  // An end of the range may well be a bifurcation, where paths are slow without end.
  else if (const auto doubted = std::find_if(this->Stations.begin(), this->Stations.end(),
             [](const Station& station)
             { return station.Layer < 0 && !station.DoubtsOfCycles.empty(); });
           doubted != this->Stations.end())
  {
    this->Warnings.push_back(Text(
      "At ", this->Axis.Name(), " = ", doubted->Values[0], ": ", doubted->DoubtsOfCycles.front()));
  }
}

}
