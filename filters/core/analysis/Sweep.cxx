#include "core/analysis/Sweep.h"

#include "core/equation/Definitions.h"

#include <set>
#include <utility>

namespace hebbian
{
namespace
{

// In the order of the property SweptParameter, whose next value is Named.
constexpr std::array<std::pair<const char*, double Parameters::*>, 6> Sweepable = { {
  { "Correlation", &Parameters::Correlation },
  { "Alpha", &Parameters::Alpha },
  { "ThresholdTau", &Parameters::ThresholdTau },
  { "A", &Parameters::A },
  { "B", &Parameters::B },
  { "C", &Parameters::C },
} };

// How far a point may move and not be taken for another: well short of its nearest neighbour.
double Leeway(const FixedPoint& point, const std::vector<FixedPoint>& all, double scale)
{
  double nearest = std::max(Largest(point.Weights), scale);
  for (const FixedPoint& other : all)
  {
    nearest =
      &other == &point ? nearest : std::min(nearest, Largest(other.Weights - point.Weights));
  }
  return nearest / 3;
}

}

Sweep::Sweep(const Model& model, const SweepSettings& settings)
  : Base(model)
  , Settings(settings)
  , Window(model.Window())
{
  Checked(settings);
  if (model.Inputs() != 2)
  {
    throw InputError("A sweep needs two inputs, because the parameter takes the third axis, but ",
      "Input has NumberOfInputs = ", model.Inputs(), ".");
  }
  const Matrix& q = model.GetEquation().Q;
  if (settings.SweptParameter == 0 && !(q(0, 0) > 0 && q(1, 1) > 0))
  {
    throw InputError("SweptParameter is Correlation, which needs two positive variances, but ",
      "Input's Q has ", q(0, 0), " and ", q(1, 1), " on its diagonal.");
  }
}

double Sweep::ValueOf(Index layer) const
{
  const SweepSettings& settings = this->Settings;
  const double value =
    GridValue(settings.Range[0], settings.Range[1], layer, settings.NumberOfValues);
  // Much happens at exactly zero, which a range such as -0.9 to 0.3 misses by a rounding error.
  const bool isZero =
    std::abs(value) < 2 * Epsilon * std::min(-settings.Range[0], settings.Range[1]);
  return isZero ? 0 : value;
}

bool Sweep::IsNamed() const
{
  return this->Settings.SweptParameter == static_cast<int>(Sweepable.size());
}

std::string Sweep::NameOfParameter() const
{
  return this->IsNamed() ? this->Settings.SweptName
                         : Sweepable.at(this->Settings.SweptParameter).first;
}

Model Sweep::ModelAt(double value) const
{
  const std::string name = this->NameOfParameter();
  Parameters parameters = this->Base.GetParameters();
  if (this->IsNamed())
  {
    parameters.Definitions = Redefined(parameters.Definitions, name, value);
  }
  else
  {
    parameters.*Sweepable.at(this->Settings.SweptParameter).second = value;
  }
  if (this->Settings.SweptParameter == 0)
  {
    // A general Q keeps its variances. A table's patterns belong to their own correlation alone.
    std::array<double, 6>& entries = parameters.CorrelationMatrix;
    entries[3] = value * std::sqrt(entries[0] * entries[1]);
    parameters.ThirdMoments.clear();
    parameters.Table.reset();
  }
  parameters.AutomaticWindow = false;
  parameters.Window = { this->Window.Lower[0], this->Window.Upper[0], this->Window.Lower[1],
    this->Window.Upper[1], 0, 1 };
  try
  {
    return Model(parameters);
  }
  catch (const InputError& error)
  {
    throw InputError("Range includes ", name, " = ", value, ", which is not valid: ", error.what());
  }
}

std::vector<std::string> Sweep::Warnings() const
{
  const std::string name = this->NameOfParameter();
  if (!this->Base.Uses((this->IsNamed() ? "Definitions " : "") + name))
  {
    return { "SweptParameter is " + name + ", which this rule does not use, so nothing changes." };
  }
  if (this->Base.IsFromTable() && this->Settings.SweptParameter == 0 &&
    this->Base.About().ReadsPatterns)
  {
    return { "SweptParameter is Correlation, and the table has patterns for one correlation only. "
             "The sweep keeps their variances and uses the rule's own patterns." };
  }
  for (const double end : this->Settings.Range)
  {
    const std::vector<std::string> warnings = this->ModelAt(end).Warnings();
    if (!warnings.empty() && this->Base.Warnings().empty())
    {
      return { Text("At the end of Range, ", end, ": ", warnings.front()) };
    }
  }
  return {};
}

std::vector<std::string> Sweep::Doubts() const
{
  for (Index k = 0; k < this->Settings.NumberOfValues; ++k)
  {
    for (const std::string& doubt : this->ModelOf(k).GetSolver().Doubts(false))
    {
      return { Text("First at ", this->NameOfParameter(), " = ", this->ValueOf(k), ": ", doubt) };
    }
  }
  return {};
}

Sweep::Layer Sweep::LayerAt(double value) const
{
  Layer layer = { value, this->ModelAt(value), {}, {}, {} };
  for (FixedSet& set : layer.Solved->GetSolver().FixedSets(this->Window))
  {
    if (set.size() == 1)
    {
      layer.Points.push_back(set.front());
    }
    else
    {
      layer.Continua.push_back(std::move(set));
    }
  }
  return layer;
}

// Points that have barely moved are the same. Where any is left over, values in between decide.
Sweep::Links Sweep::Link(const Layer& from, const Layer& to, int depth, int& spareLayers) const
{
  const double scale = this->Base.About().Scale;
  Links links(from.Points.size(), -1);
  std::size_t linked = 0;
  for (std::size_t i = 0; i < from.Points.size(); ++i)
  {
    const double leeway = Leeway(from.Points[i], from.Points, scale);
    for (std::size_t j = 0; j < to.Points.size() && links[i] < 0; ++j)
    {
      const double distance = Largest(to.Points[j].Weights - from.Points[i].Weights);
      if (distance < leeway && distance < Leeway(to.Points[j], to.Points, scale))
      {
        links[i] = static_cast<int>(j);
        ++linked;
      }
    }
  }
  if (linked == std::min(from.Points.size(), to.Points.size()) || depth == 0 || spareLayers == 0)
  {
    return links;
  }

  --spareLayers;
  // Off centre, since the middle of a symmetric range is where continua are found.
  const Layer between = this->LayerAt(from.Value + 0.47 * (to.Value - from.Value));
  const Links first = this->Link(from, between, depth - 1, spareLayers);
  const Links second = this->Link(between, to, depth - 1, spareLayers);
  for (std::size_t i = 0; i < links.size(); ++i)
  {
    const int next = first[i] < 0 ? -1 : second[first[i]];
    if (links[i] < 0 && std::find(links.begin(), links.end(), next) == links.end())
    {
      links[i] = next;
    }
  }
  return links;
}

void Sweep::Solve(const Executor& executor)
{
  const Index count = this->Settings.NumberOfValues;
  this->Layers.resize(count);
  executor.ForEachOne(count, [&](Index k) { this->Layers[k] = this->LayerAt(this->ValueOf(k)); });
  std::vector<Links> links(count - 1);
  executor.ForEachOne(count - 1,
    [&](Index k)
    {
      // Long steps may need many values in between; the sweep as a whole needs few.
      int spareLayers = static_cast<int>(40 + 200 / count);
      links[k] = this->Link(this->Layers[k], this->Layers[k + 1], 8, spareLayers);
    });
  this->Join(links);
}

void Sweep::Join(const std::vector<Links>& links)
{
  std::set<int> possible;
  std::map<std::size_t, int> numberOfBranch;
  std::map<int, std::size_t> branchOfPoint;
  for (std::size_t k = 0; k < this->Layers.size(); ++k)
  {
    Layer& layer = this->Layers[k];
    std::map<int, std::size_t> branchOfNextPoint;
    for (int i = 0; i < static_cast<int>(layer.Points.size()); ++i)
    {
      const auto [entry, isNew] = branchOfPoint.emplace(i, this->Branches.size());
      const std::size_t branch = entry->second;
      this->Branches.resize(this->Branches.size() + (isNew ? 1 : 0));
      FixedPoint& point = this->Branches[branch].emplace_back(layer.Points[i]);
      point.Weights[2] = layer.Value;
      if (point.IsNumbered)
      {
        const auto unused = static_cast<int>(FirstNumberedOutcome + numberOfBranch.size());
        const int number = numberOfBranch.emplace(branch, unused).first->second;
        layer.Numbers[std::exchange(point.Outcome, number)] = number;
      }
      if (k < links.size() && links[k][i] >= 0)
      {
        branchOfNextPoint[links[k][i]] = branch;
      }
    }
    branchOfPoint = std::move(branchOfNextPoint);

    for (FixedSet& continuum : layer.Continua)
    {
      for (FixedPoint& point : this->Branches.emplace_back(std::move(continuum)))
      {
        point.Weights[2] = layer.Value;
      }
    }
    std::vector<int> outcomes = layer.Solved->GetSolver().Outcomes();
    this->Renumber(static_cast<Index>(k), outcomes.data(), outcomes.data() + outcomes.size());
    possible.insert(outcomes.begin(), outcomes.end());
  }
  this->Possible.assign(possible.begin(), possible.end());
}

void Sweep::Renumber(Index layer, int* first, int* last) const
{
  const std::map<int, int>& numbers = this->Layers[layer].Numbers;
  if (!numbers.empty())
  {
    std::transform(first, last, first,
      [&](int outcome) { return outcome < FirstNumberedOutcome ? outcome : numbers.at(outcome); });
  }
}

}
