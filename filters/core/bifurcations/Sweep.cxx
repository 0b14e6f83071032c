#include "core/bifurcations/Sweep.h"

#include "core/base/Sharing.h"
#include "core/bifurcations/Halving.h"

namespace hebbian
{

Sweep::Sweep(const Model& model, const SweepSettings& settings)
  : Base(model)
  , Axis(model, { "SweptParameter", "SweptName", "Range" }, Checked(settings).SweptParameter,
      settings.SweptName, settings.Range)
  , NumberOfLayers(settings.NumberOfValues)
  , Models(
      model, [this](double value) { return this->ModelAt(value); }, this->Axis.Length())
{
  if (model.Inputs() != 2)
  {
    throw InputError("A sweep needs two inputs, because the parameter takes the third axis, but ",
      "Input has NumberOfInputs = ", model.Inputs(), ".");
  }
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

std::vector<std::string> Sweep::WarningsOfSettings() const
{
  for (const auto& warning :
    { this->Axis.Uselessness(this->Base), this->Axis.LossOfPatterns(this->Base) })
  {
    if (warning)
    {
      return { *warning };
    }
  }
  for (const double end : this->Axis.Range)
  {
    const std::vector<std::string> warnings = this->ModelAt(end).Warnings();
    if (!warnings.empty() && this->Base.Warnings().empty())
    {
      return { Text("At the end of Range, ", end, ": ", warnings.front()) };
    }
  }
  return {};
}

// Each value, with its layer if it is one. What is found must not hang on how few the user asks
// for.
std::vector<std::pair<double, Index>> Sweep::Stops() const
{
  constexpr Index leastGaps = 48;
  const Index parts = (leastGaps - 1) / (this->NumberOfLayers - 1) + 1;
  const Index count = (this->NumberOfLayers - 1) * parts + 1;
  std::vector<std::pair<double, Index>> stops;
  for (Index k = 0; k < count; ++k)
  {
    stops.push_back(k % parts == 0 ? std::pair(this->ValueOf(k / parts), k / parts)
                                   : std::pair(this->Axis.ValueOf(k, count), Index{ -1 }));
  }
  // A bifurcation at an end of the range shows its kind only if it is seen from both sides.
  for (const int end : { 0, 1 })
  {
    const double beyond = this->Axis.Range[end] + (end ? 1e-3 : -1e-3) * this->Axis.Length();
    try
    {
      this->ModelAt(beyond);
      stops.insert(end ? stops.end() : stops.begin(), { beyond, -1 });
    }
    catch (const InputError&)
    {
      // There is no model beyond this end.
    }
  }
  return stops;
}

void Sweep::Solve(const Executor& executor)
{
  const std::vector<std::pair<double, Index>> stops = this->Stops();
  const auto count = static_cast<Index>(stops.size());
  this->Solved.resize(this->NumberOfLayers);
  const std::vector<Station> stations = MakeShared(executor, count,
    [&](Index k)
    {
      const auto [value, layer] = stops[k];
      const Model model = this->ModelAt(value);
      const Solver& solver = model.GetSolver();
      Station station = { this->Models.Survey(model, value), solver.Cycles(), {}, {} };
      for (Cycle& cycle : station.Cycles)
      {
        cycle.Path = { cycle.Path.front() };
      }
      if ((station.Points.Layer = layer) >= 0)
      {
        station.Outcomes = solver.Outcomes();
        station.Doubts = solver.Doubts(false);
        this->Solved[layer] = model;
      }
      return station;
    });
  std::vector<Census> list;
  for (std::vector<Census>& stretch : MakeShared(executor, count - 1,
         [&](Index k) {
           return CensusesBetween(this->Models, stations[k].Points, stations[k + 1].Points, true);
         }))
  {
    std::move(stretch.begin(), stretch.end(), std::back_inserter(list));
  }
  list.push_back(stations.back().Points);
  Branches branches(this->Models, list, this->Axis.Range);
  this->Curves = std::move(branches.Curves);
  this->Bifurcations = std::move(branches.Bifurcations);
  this->Numbers = std::move(branches.Numbers);

  std::vector<double> values;
  std::vector<Index> layers;
  std::vector<std::vector<Cycle>> cycles;
  for (const Station& station : stations)
  {
    if (const double value = station.Points.Value;
        value >= this->Axis.Range[0] && value <= this->Axis.Range[1])
    {
      values.push_back(value);
      layers.push_back(station.Points.Layer);
      cycles.push_back(station.Cycles);
    }
  }
  for (const CycleBranch& whole : JoinCycles(this->Models, values, cycles, this->Bifurcations))
  {
    CycleBranch branch;
    for (CycleAt cycle : whole)
    {
      if (cycle.Layer < 0 || (cycle.Layer = layers[cycle.Layer]) >= 0)
      {
        branch.push_back(cycle);
      }
    }
    this->Cycles.insert(this->Cycles.end(), branch.empty() ? 0 : 1, branch);
  }
  this->NameOutcomes(stations, branches.NextNumber);

  this->Warnings = this->WarningsOfSettings();
  const std::string name = this->Axis.Name();
  const auto doubted = std::find_if(stations.begin(), stations.end(),
    [](const Station& station) { return !station.Doubts.empty(); });
  const auto unresolved = std::find_if(list.begin(), list.end(),
    [](const Census& census) { return census.Gap == Census::Unresolved; });
  if (doubted != stations.end())
  {
    this->Warnings.push_back(
      Text("First at ", name, " = ", doubted->Points.Value, ": ", doubted->Doubts.front()));
  }
  else if (unresolved != list.end())
  {
    this->Warnings.push_back(Text("Near ", name, " = ", unresolved->Value,
      " the fixed points change too often to be followed, so some bifurcations may be missing. "
      "Narrow Range, or raise NumberOfValues."));
  }
}

// An attractor moves along its branch, so it has no one place to be named after.
void Sweep::NameOutcomes(const std::vector<Station>& stations, int nextNumber)
{
  int numberedCycles = 0;
  for (const CycleBranch& branch : this->Cycles)
  {
    bool isOutcome = false;
    for (const CycleAt& cycle : branch)
    {
      if (cycle.Loop.Outcome != NoOutcome)
      {
        this->Numbers[cycle.Layer][cycle.Loop.Outcome] = nextNumber;
        isOutcome = true;
      }
    }
    if (isOutcome)
    {
      this->Outcomes[nextNumber++] = Text("cycle ", ++numberedCycles);
    }
  }
  for (const Station& station : stations)
  {
    std::vector<int> outcomes = station.Outcomes;
    this->Renumber(station.Points.Layer, outcomes.data(), outcomes.data() + outcomes.size());
    for (const int outcome : outcomes)
    {
      this->Outcomes.emplace(outcome, OutcomeName(outcome));
    }
  }
}

void Sweep::Renumber(Index layer, int* first, int* last) const
{
  if (const auto numbers = this->Numbers.find(layer); numbers != this->Numbers.end())
  {
    std::transform(first, last, first,
      [&](int outcome)
      { return outcome < FirstNumberedOutcome ? outcome : numbers->second.at(outcome); });
  }
}

}
