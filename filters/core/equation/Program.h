#pragma once

#include "core/equation/Graph.h"

#include <array>
#include <new>

namespace hebbian
{

class Batch;

/// The steps of a graph that some results need, ready to run on any thread. It runs over doubles,
/// or any other numbers that have a ResultOf().
class Program
{
public:
  Program() = default;
  Program(const Graph& graph, const Graph::Ids& inputs, const Graph::Ids& results);

  /// In one run, with those for each row of a sum.
  double Operations() const;
  /// Of one run over doubles, in the units of WorkLimit.
  double Cost() const;

  template <class Number>
  void Run(const Number* inputs, Number* results) const
  {
    // Boost's small_vector would spill to a block that is not aligned for a Batch.
    constexpr std::size_t few = 256;
    alignas(Number) std::array<unsigned char, few * sizeof(Number)> room; // NOLINT: set below
    std::vector<Number> many(this->Slots > few ? this->Slots : 0);
    Number* const values = many.empty() ? reinterpret_cast<Number*>(room.data()) : many.data();
    std::uninitialized_copy_n(inputs, this->Inputs, values);
    this->LoadConstants(values);
    this->RunIn(values);
    for (const Graph::Id slot : this->Results)
    {
      *results++ = values[slot];
    }
  }

  ///@{
  /// For many runs in turn: put the inputs at the front of a workspace, run in it, and read the
  /// results from it.
  template <class Number>
  std::vector<Number> Workspace() const
  {
    std::vector<Number> values(this->Slots);
    this->LoadConstants(values.data());
    return values;
  }
  template <class Number>
  void RunIn(Number* values) const
  {
    Execute(this->Steps, values);
    if (!this->Sums.empty())
    {
      this->SumRows(values);
      Execute(this->LaterSteps, values);
    }
  }
  Graph::Id SlotOfResult(int result) const { return this->Results[result]; }
  ///@}

private:
  struct Instruction
  {
    Operation Does;
    std::array<Graph::Id, 3> From;
    Graph::Id To;
  };
  using Instructions = std::vector<Instruction>;
  template <Operation Does>
  using Fixed = std::integral_constant<Operation, Does>;

  template <class Number>
  void LoadConstants(Number* values) const
  {
    values += this->Inputs;
    for (const double constant : this->Constants)
    {
      new (values++) Number(constant);
    }
  }

  // Choosing the operation costs more than doing it, so it is chosen once for a run of like steps.
  template <class Number>
  static void Execute(const Instructions& steps, Number* values)
  {
    const Instruction* step = steps.data();
    const Instruction* const end = step + steps.size();
    const auto run = [&](auto does)
    {
      do
      {
        const auto [a, b, c] = step->From;
        new (values + step->To) Number(ResultOf(does, values[a], values[b], values[c]));
      } while (++step != end && step->Does == does);
    };
    while (step != end)
    {
      // clang-format off
      switch (step->Does)
      {
        case Operation::Add: run(Fixed<Operation::Add>()); break;
        case Operation::Subtract: run(Fixed<Operation::Subtract>()); break;
        case Operation::Multiply: run(Fixed<Operation::Multiply>()); break;
        case Operation::Divide: run(Fixed<Operation::Divide>()); break;
        default: run(step->Does);
      }
      // clang-format on
    }
  }

  template <class Number>
  void SumRows(Number* values) const
  {
    for (const Instruction& sum : this->Sums)
    {
      new (values + sum.To) Number(0.0);
    }
    for (std::size_t row = 0; row < this->Rows(); ++row)
    {
      for (const auto& [slot, column] : this->Columns)
      {
        new (values + slot) Number((*column)[row]);
      }
      Execute(this->RowSteps, values);
      for (const auto& [does, from, to] : this->Sums)
      {
        values[to] = ResultOf(Operation::Add, values[to], values[from[0]], values[to]);
      }
    }
  }
  ///@{
  /// These take a Batch of rows at a time. A lane whose first input is NaN is idle.
  void SumRows(double* values) const;
  void SumRows(Batch* values) const;
  static void SumBatchesOfRows(const Program& program, double* values);
  ///@}
  std::size_t Rows() const { return this->Columns.empty() ? 0 : this->Columns[0].second->size(); }

  /// The slots hold the inputs, then the constants, then the values that are still needed.
  std::size_t Inputs = 0;
  std::size_t Slots = 0;
  std::vector<double> Constants;
  std::vector<std::pair<Graph::Id, Graph::Column>> Columns;
  Instructions Steps, RowSteps, Sums, LaterSteps;
  Graph::Ids Results;
};

}
