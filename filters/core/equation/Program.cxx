#include "core/equation/Program.h"

#include "core/base/Vectorised.h"
#include "core/equation/Batch.h"

#include <numeric>

namespace hebbian
{
namespace
{

// Like steps that do not wait for each other stand together, so that a processor can overlap them.
Graph::Ids InOrderOfDepth(const Graph& graph, Graph::Ids steps)
{
  std::vector<int> depths(graph.Size());
  for (const Graph::Id id : steps)
  {
    const auto [a, b, c] = graph[id].From;
    depths[id] = graph[id].IsLeaf() ? 0 : 1 + std::max({ depths[a], depths[b], depths[c] });
  }
  std::stable_sort(steps.begin(), steps.end(),
    [&](Graph::Id a, Graph::Id b)
    { return std::pair(depths[a], graph[a].Does) < std::pair(depths[b], graph[b].Does); });
  return steps;
}

}

Program::Program(const Graph& graph, const Graph::Ids& inputs, const Graph::Ids& results)
  : Inputs(inputs.size())
{
  const Graph::Ids needed = InOrderOfDepth(graph, graph.Needed(results));
  Graph::Ids slots(graph.Size());
  Graph::Ids lastUses(graph.Size());
  const auto newSlot = [&] { return static_cast<Graph::Id>(this->Slots++); };
  for (const Graph::Id id : inputs)
  {
    slots[id] = newSlot();
  }
  bool hasRows = false;
  for (const Graph::Id id : needed)
  {
    const Graph::Step& step = graph[id];
    hasRows |= step.IsPerRow;
    if (step.Does == Operation::Constant)
    {
      slots[id] = newSlot();
      this->Constants.push_back(step.Value);
    }
    for (int k = 0; k < 3 && !step.IsLeaf(); ++k)
    {
      lastUses[step.From[k]] = id;
    }
  }
  for (const Graph::Id id : results)
  {
    lastUses[id] = -1;
  }

  // Reusing slots keeps a long program in the cache. A sum reorders the steps, which forbids that.
  Graph::Ids spare;
  std::vector<bool> needsSum(graph.Size());
  for (const Graph::Id id : needed)
  {
    const Graph::Step& step = graph[id];
    if (step.Does == Operation::Column)
    {
      slots[id] = this->Columns.emplace_back(newSlot(), graph.ColumnOf(id)).first;
    }
    if (step.IsLeaf())
    {
      continue;
    }
    if (spare.empty())
    {
      spare.push_back(newSlot());
    }
    slots[id] = spare.back();
    spare.pop_back();
    const auto [a, b, c] = step.From;
    needsSum[id] = step.Does == Operation::Sum || needsSum[a] || needsSum[b] || needsSum[c];
    Instructions& stage = step.Does == Operation::Sum ? this->Sums
      : step.IsPerRow                                 ? this->RowSteps
      : needsSum[id]                                  ? this->LaterSteps
                                                      : this->Steps;
    stage.push_back({ step.Does, { slots[a], slots[b], slots[c] }, slots[id] });
    for (const Graph::Id from : step.From)
    {
      if (!hasRows && !graph[from].IsLeaf() && lastUses[from] == id)
      {
        spare.push_back(slots[from]);
        lastUses[from] = -1;
      }
    }
  }
  this->Results = Picked(slots, results);
}

double Program::Operations() const
{
  return static_cast<double>(this->Steps.size() + this->LaterSteps.size() +
    this->Rows() * (this->RowSteps.size() + this->Sums.size()));
}

double Program::Cost() const
{
  constexpr double gainOfBatches = 4;
  return 1 + this->Operations() / (this->Sums.empty() ? 16 : 16 * gainOfBatches);
}

void Program::SumBatchesOfRows(const Program& program, double* values)
{
  std::vector<Batch> batches = program.Workspace<Batch>();
  for (std::size_t slot = 0; slot < program.Inputs; ++slot)
  {
    batches[slot] = Batch(values[slot]);
  }
  for (const Instruction& step : program.Steps)
  {
    batches[step.To] = Batch(values[step.To]);
  }
  for (const Instruction& sum : program.Sums)
  {
    batches[sum.To] = Batch(0);
  }
  for (std::size_t row = 0; row < program.Rows(); row += Batch::Lanes)
  {
    for (const auto& [slot, column] : program.Columns)
    {
      batches[slot].Load(&(*column)[row]);
    }
    Execute(program.RowSteps, batches.data());
    for (const Instruction& sum : program.Sums)
    {
      batches[sum.To] = batches[sum.To] + batches[sum.From[0]];
    }
  }
  for (const Instruction& sum : program.Sums)
  {
    const double* lanes = &batches[sum.To][0];
    values[sum.To] = std::accumulate(lanes, lanes + Batch::Lanes, 0.0);
  }
}

void Program::SumRows(double* values) const
{
  Vectorised<SumBatchesOfRows>(*this, values);
}

void Program::SumRows(Batch* values) const
{
  std::vector<double> own(this->Slots);
  for (int lane = 0; lane < Batch::Lanes; ++lane)
  {
    if (!std::isnan(values[0][lane]))
    {
      for (std::size_t slot = 0; slot < this->Inputs; ++slot)
      {
        own[slot] = values[slot][lane];
      }
      for (const Instruction& step : this->Steps)
      {
        own[step.To] = values[step.To][lane];
      }
      this->SumRows(own.data());
    }
    for (const Instruction& sum : this->Sums)
    {
      values[sum.To][lane] = std::isnan(values[0][lane]) ? values[0][lane] : own[sum.To];
    }
  }
}

}
