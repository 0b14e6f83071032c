#include "core/equation/Program.h"

namespace hebbian
{

Program::Program(const Graph& graph, const Graph::Ids& inputs, const Graph::Ids& results)
  : Inputs(inputs.size())
{
  const Graph::Ids needed = graph.Needed(results);
  Graph::Ids places(graph.Size());
  Graph::Id next = 0;
  for (const Graph::Id id : inputs)
  {
    places[id] = next++;
  }
  for (const Graph::Id id : needed)
  {
    if (graph[id].Does == Operation::Constant)
    {
      places[id] = next++;
      this->Constants.push_back(graph[id].Value);
    }
  }
  for (const Graph::Id id : needed)
  {
    if (const Graph::Step& step = graph[id]; !step.IsLeaf())
    {
      places[id] = next++;
      this->Steps.push_back(
        { step.Does, { places[step.From[0]], places[step.From[1]], places[step.From[2]] } });
    }
  }
  for (const Graph::Id id : results)
  {
    this->Results.push_back(places[id]);
  }
}

}
