#include "core/equation/Graph.h"

#include <boost/container/small_vector.hpp>

#include <cstring>

namespace hebbian
{

Graph::Id Graph::Shared(const Step& step)
{
  // By its bits, since NaN is a constant like any other.
  std::uint64_t bits = 0;
  std::memcpy(&bits, &step.Value, sizeof bits);
  const auto [entry, isNew] =
    this->Known.emplace(std::tuple(step.Does, step.From, bits), this->Steps.size());
  if (isNew)
  {
    this->Steps.push_back(step);
  }
  return entry->second;
}

Graph::Id Graph::Add(Operation operation, Id a, Id b, Id c)
{
  const std::array<Id, 3> from = { a, b < 0 ? a : b, c < 0 ? a : c };
  const auto isConstant = [&](Id id) { return this->Steps[id].Does == Operation::Constant; };
  const auto value = [&](int k) { return this->Steps[from[k]].Value; };
  if (std::all_of(from.begin(), from.end(), isConstant))
  {
    return this->Constant(ResultOf(operation, value(0), value(1), value(2)));
  }
  if (operation == Operation::If && isConstant(a))
  {
    return value(0) != 0 ? b : c;
  }
  if (operation == Operation::Multiply && (value(0) == 1 || value(1) == 1))
  {
    return value(0) == 1 ? b : a;
  }
  return this->Shared({ operation, from });
}

Program::Program(const Graph& graph, const std::vector<Graph::Id>& results)
  : Inputs(graph.NumberOfInputs())
{
  const Graph::Id end =
    std::max(this->Inputs, 1 + *std::max_element(results.begin(), results.end()));
  std::vector<bool> isNeeded(end);
  for (const Graph::Id id : results)
  {
    isNeeded[id] = true;
  }
  for (Graph::Id id = end - 1; id >= this->Inputs; --id)
  {
    for (const Graph::Id from : graph[id].From)
    {
      isNeeded[from] = isNeeded[from] || isNeeded[id];
    }
  }

  std::vector<Graph::Id> places(end);
  Graph::Id next = 0;
  for (Graph::Id id = 0; id < end; ++id)
  {
    if (id < this->Inputs || (isNeeded[id] && graph[id].Does == Operation::Constant))
    {
      places[id] = next++;
      this->Constants.insert(this->Constants.end(), id < this->Inputs ? 0 : 1, graph[id].Value);
    }
  }
  for (Graph::Id id = this->Inputs; id < end; ++id)
  {
    if (const auto& [does, from, value] = graph[id]; isNeeded[id] && does != Operation::Constant)
    {
      places[id] = next++;
      this->Steps.push_back({ does, { places[from[0]], places[from[1]], places[from[2]] } });
    }
  }
  for (const Graph::Id id : results)
  {
    this->Results.push_back(places[id]);
  }
}

void Program::Run(const double* inputs, double* results) const
{
  boost::container::small_vector<double, 256> store(
    this->Inputs + this->Constants.size() + this->Steps.size(), boost::container::default_init);
  double* const values = store.data();
  double* next = std::copy(
    this->Constants.begin(), this->Constants.end(), std::copy_n(inputs, this->Inputs, values));
  for (const Graph::Step& step : this->Steps)
  {
    *next++ = ResultOf(step.Does, values[step.From[0]], values[step.From[1]], values[step.From[2]]);
  }
  for (const Graph::Id id : this->Results)
  {
    *results++ = values[id];
  }
}

}
