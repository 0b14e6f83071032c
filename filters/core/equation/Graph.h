#pragma once

#include "core/equation/Operation.h"

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

namespace hebbian
{

/// Expressions as steps that refer to earlier ones. Equal steps are shared, and constant ones are
/// worked out at once.
class Graph
{
public:
  /// The place of a step. The inputs come first.
  using Id = int;

  struct Step
  {
    Operation Does = Operation::Constant;
    std::array<Id, 3> From = {}; ///< the first again, where it takes fewer
    double Value = 0;            ///< of a constant
  };

  explicit Graph(int inputs)
    : Inputs(inputs)
    , Steps(inputs, { Operation::Input })
  {
  }

  Id Constant(double value) { return this->Shared({ Operation::Constant, {}, value }); }
  Id Add(Operation operation, Id a, Id b = -1, Id c = -1);

  int NumberOfInputs() const { return this->Inputs; }
  const Step& operator[](Id id) const { return this->Steps[id]; }

private:
  Id Shared(const Step& step);

  int Inputs;
  std::vector<Step> Steps;
  std::map<std::tuple<Operation, std::array<Id, 3>, std::uint64_t>, Id> Known;
};

/// The steps of a graph that some results need, ready to run on any thread.
class Program
{
public:
  Program() = default;
  Program(const Graph& graph, const std::vector<Graph::Id>& results);

  void Run(const double* inputs, double* results) const;

private:
  /// The values are the inputs, then the constants, then one for each step.
  int Inputs = 0;
  std::vector<double> Constants;
  std::vector<Graph::Step> Steps;
  std::vector<Graph::Id> Results;
};

}
