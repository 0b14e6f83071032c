#pragma once

#include "core/equation/Graph.h"

#include <boost/container/small_vector.hpp>

namespace hebbian
{

/// The steps of a graph that some results need, ready to run on any thread.
class Program
{
public:
  Program() = default;
  Program(const Graph& graph, const Graph::Ids& inputs, const Graph::Ids& results);

  /// Of one run, in the units of WorkLimit.
  double Cost() const { return 1 + static_cast<double>(this->Steps.size()) / 16; }

  /// Over doubles, or any other numbers that have a ResultOf().
  template <class Number>
  void Run(const Number* inputs, Number* results) const
  {
    boost::container::small_vector<Number, 256> store(
      this->Inputs + this->Constants.size() + this->Steps.size(), boost::container::default_init);
    Number* const values = store.data();
    Number* next = values;
    for (std::size_t k = 0; k < this->Inputs; ++k)
    {
      *next++ = inputs[k];
    }
    for (const double constant : this->Constants)
    {
      *next++ = Number(constant);
    }
    for (const auto& [does, from] : this->Steps)
    {
      new (next++) Number(ResultOf(does, values[from[0]], values[from[1]], values[from[2]]));
    }
    for (const Graph::Id id : this->Results)
    {
      *results++ = values[id];
    }
  }

private:
  /// The values are the inputs, then the constants, then one for each step.
  std::size_t Inputs = 0;
  std::vector<double> Constants;
  std::vector<std::pair<Operation, std::array<Graph::Id, 3>>> Steps;
  Graph::Ids Results;
};

}
