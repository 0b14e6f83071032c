#include "core/equation/LayerProgram.h"

#include "core/base/Vectorised.h"
#include "core/math/PatternProducts.h"

#include <numeric>

namespace hebbian
{
namespace
{

/// As many as stay in the cache between their responses and their sums.
constexpr Index PatternsAtOnce = 32;
constexpr Index NeuronsAtOnce = 16;

/// An array, or with a stride of 0 one number for all.
struct Operand
{
  const double* Values;
  Index Stride;

  double operator[](Index k) const { return this->Values[k * this->Stride]; }
};

// With the operation and the strides known, these loops are vectorised.
template <Operation Does>
void MapPairs(Operand a, Operand b, Index count, double* __restrict to)
{
  const auto map = [&](const auto& first, const auto& second)
  {
    for (Index k = 0; k < count; ++k)
    {
      to[k] = ResultOf(Does, first(k), second(k), 0);
    }
  };
  const auto array = [](Operand x) { return [values = x.Values](Index k) { return values[k]; }; };
  const auto number = [](Operand x) { return [value = x[0]](Index) { return value; }; };
  if (a.Stride == 0)
  {
    return map(number(a), array(b));
  }
  b.Stride == 0 ? map(array(a), number(b)) : map(array(a), array(b));
}

void MapArrays(Operation does, Operand a, Operand b, Operand c, Index count, double* __restrict to)
{
  using O = Operation;
  // clang-format off
  switch (does)
  {
    case O::Add: return MapPairs<O::Add>(a, b, count, to);
    case O::Subtract: return MapPairs<O::Subtract>(a, b, count, to);
    case O::Multiply: return MapPairs<O::Multiply>(a, b, count, to);
    case O::Divide: return MapPairs<O::Divide>(a, b, count, to);
    case O::Negate: return MapPairs<O::Negate>(a, b, count, to);
    case O::Less: return MapPairs<O::Less>(a, b, count, to);
    case O::Min: return MapPairs<O::Min>(a, b, count, to);
    case O::Max: return MapPairs<O::Max>(a, b, count, to);
    default: break;
  }
  // clang-format on
  for (Index k = 0; k < count; ++k)
  {
    to[k] = ResultOf(does, a[k], b[k], c[k]);
  }
}

}

LayerProgram::LayerProgram(LayerGraph& graph, const Graph::Ids& results, Index inputs)
  : Inputs(inputs)
{
  // A last product with one number is left to whoever takes the result, which saves a pass.
  Graph::Ids factors;
  for (const Graph::Id id : results)
  {
    const Graph::Step step = graph[id];
    const auto isArray = [&](int k) { return graph.Depends(step.From[k], LayerGraph::OnSynapse); };
    const bool isScaled = step.Does == Operation::Multiply && isArray(0) != isArray(1);
    factors.push_back(isScaled ? step.From[isArray(0) ? 1 : 0] : graph.Constant(1));
    factors.push_back(isScaled ? step.From[isArray(0) ? 0 : 1] : id);
  }
  const Graph::Ids needed = graph.AllNeeded(factors);
  const auto isMixed = [&](Graph::Id id)
  { return graph.Depends(id, LayerGraph::OnSynapse) && graph.Depends(id, LayerGraph::OnPattern); };
  const auto isOfOnePattern = [&](Graph::Id id)
  { return graph.Depends(id, LayerGraph::OnPattern); };
  const bool takesBlocks = std::none_of(needed.begin(), needed.end(), isMixed) &&
    std::none_of(results.begin(), results.end(), isOfOnePattern);
  this->Block = takesBlocks ? PatternsAtOnce : 1;

  std::map<Graph::Id, Place> places;
  for (const Graph::Id id : needed)
  {
    this->Compile(graph, id, places);
  }
  // The state changes while the results are read, so they must not lie in it.
  const auto apart = [&](Place place)
  {
    if (place.In != State)
    {
      return place;
    }
    const Place copy = this->Reserve(Scratch, place.Size);
    this->After.push_back({ Operation::Input, std::nullopt, copy, { place, place, place } });
    return copy;
  };
  for (std::size_t k = 0; k < factors.size(); k += 2)
  {
    const Place number = apart(places[factors[k]]);
    this->Results.emplace_back(number, apart(places[factors[k + 1]]));
  }
}

LayerProgram::Place LayerProgram::Reserve(Store store, Index size)
{
  this->Sizes[store] += size;
  this->Known.resize(this->Sizes[Constants]);
  return { store, this->Sizes[store] - size, size };
}

void LayerProgram::Compile(LayerGraph& graph, Graph::Id id, std::map<Graph::Id, Place>& places)
{
  const Graph::Step step = graph[id];
  const auto depends = [&](LayerGraph::Dependence on) { return graph.Depends(id, on); };
  const Index size = depends(LayerGraph::OnSynapse)
    ? this->Inputs
    : (depends(LayerGraph::OnPattern) ? this->Block : 1);
  const Leaf* leaf = step.Does == Operation::Input ? &graph.LeafAt(id) : nullptr;
  if (leaf && !leaf->TakesSteps() && depends(LayerGraph::OnRun))
  {
    static const std::map<Leaf::Kinds, Store> stores = { { Leaf::SynapseState, State },
      { Leaf::NeuronState, State }, { Leaf::Time, Time }, { Leaf::Means, Means },
      { Leaf::Squares, Squares }, { Leaf::Pattern, Pattern }, { Leaf::Share, Shares } };
    places[id] = { stores.at(leaf->Kind), leaf->A, size };
    return;
  }
  const Place to = places[id] =
    this->Reserve(depends(LayerGraph::OnRun) ? Scratch : Constants, size);
  if (step.IsLeaf() && !(leaf && leaf->TakesSteps()))
  {
    double* values = &this->Known[to.Offset];
    leaf && leaf->Kind == Leaf::Number ? std::iota(values, values + size, 1)
                                       : std::fill(values, values + size, leaf ? 1 : step.Value);
    return;
  }
  const auto [a, b, c] = leaf ? std::array{ leaf->A, leaf->B, leaf->B } : step.From;
  const Instruction instruction = { step.Does, leaf ? std::optional(leaf->Kind) : std::nullopt, to,
    { places[a], places[b], places[c] } };
  const bool isSum = leaf && leaf->Kind >= Leaf::Correlation;
  if (isSum)
  {
    this->Sums.push_back(to);
  }
  if (!depends(LayerGraph::OnRun))
  {
    Execute({ instruction }, { nullptr, this->Known.data() }, {});
  }
  else if (isSum || depends(LayerGraph::OnPattern))
  {
    this->ForPatterns.push_back(instruction);
  }
  else
  {
    (depends(LayerGraph::OnAllPatterns) ? this->After : this->Before).push_back(instruction);
  }
}

// Instructions write only to the scratch, and at first to the constants.
LayerProgram::Frame LayerProgram::FrameFor(
  const double* state, const Environment& seen, double& time, double* scratch) const
{
  const auto read = [](const double* values) { return const_cast<double*>(values); };
  return { scratch, read(this->Known.data()), read(state), &time, read(seen.Means.data()),
    read(seen.Squares.data()) };
}

// `most` cuts a last block of patterns short.
void LayerProgram::Execute(const Instruction* first, const Instruction* last, const Frame& frame,
  Index most, const Environment& seen)
{
  for (; first < last; ++first)
  {
    const auto& [does, reduces, place, from] = *first;
    double* to = place.Of(frame);
    const double* a = from[0].Of(frame);
    const double* b = from[1].Of(frame);
    const Index size = from[0].Size;
    if (!reduces && place.Size == 1)
    {
      *to = ResultOf(does, *a, *b, *from[2].Of(frame));
    }
    else if (!reduces)
    {
      const auto operand = [&](const Place& at) {
        return Operand{ at.Of(frame), at.Size > 1 ? 1 : 0 };
      };
      Vectorised<MapArrays>(
        does, operand(from[0]), operand(from[1]), operand(from[2]), std::min(place.Size, most), to);
    }
    else if (*reduces == Leaf::Dot || *reduces == Leaf::Response)
    {
      *to = DotProduct(a, *reduces == Leaf::Dot ? b : frame[Pattern], size);
    }
    else if (*reduces == Leaf::Hebb)
    {
      Eigen::VectorXd::Map(to, size) = seen.Hebb(Eigen::VectorXd::Map(a, size));
    }
    else if (*reduces == Leaf::Correlation)
    {
      AddMultiple(*a, frame[Pattern], place.Size, to);
    }
    else if (place.Size > 1)
    {
      AddMultiple(1, a, size, to);
    }
    else
    {
      *to += std::accumulate(a, a + std::min(size, most), 0.0);
    }
  }
}

void LayerProgram::Execute(const Instructions& all, const Frame& frame, const Environment& seen)
{
  Execute(all.data(), all.data() + all.size(), frame, std::numeric_limits<Index>::max(), seen);
}

void LayerProgram::PassOverPatterns(Frame* frames, Index neurons, const Environment& seen) const
{
  for (Index first = 0; first < seen.Patterns.cols(); first += this->Block)
  {
    const Index count = std::min(this->Block, seen.Patterns.cols() - first);
    const PatternBlock block = { seen.Patterns.col(first).data(), this->Inputs, count, neurons,
      seen.Patterns.col(std::min(first + count, seen.Patterns.cols() - count)).data() };
    for (Index j = 0; j < neurons; ++j)
    {
      frames[j][Pattern] = const_cast<double*>(block.Patterns);
      frames[j][Shares] = const_cast<double*>(seen.Shares.data() + first);
      if (this->Block == 1)
      {
        Execute(this->ForPatterns, frames[j], seen);
      }
    }
    for (std::size_t k = 0; this->Block > 1 && k < this->ForPatterns.size(); ++k)
    {
      const Instruction& next = this->ForPatterns[k];
      if (!next.IsProduct())
      {
        std::for_each(frames, frames + neurons,
          [&](const Frame& frame) { Execute(&next, &next + 1, frame, block.Count, seen); });
        continue;
      }
      std::array<double*, NeuronsAtOnce> from = {};
      std::array<double*, NeuronsAtOnce> to = {};
      for (Index j = 0; j < neurons; ++j)
      {
        from[j] = next.From[0].Of(frames[j]);
        to[j] = next.To.Of(frames[j]);
      }
      next.Reduces == Leaf::Response ? block.Respond(from.data(), to.data())
                                     : block.Accumulate(from.data(), to.data());
    }
  }
}

Eigen::MatrixXd LayerProgram::Run(
  const Eigen::MatrixXd& states, const Environment& seen, double time) const
{
  Index rows = 0;
  for (const auto& result : this->Results)
  {
    rows += result.second.Size;
  }
  Eigen::MatrixXd results(rows, states.cols());
  Eigen::MatrixXd scratch(this->ScratchSize(), std::min<Index>(NeuronsAtOnce, states.cols()));
  for (Index first = 0; first < states.cols(); first += NeuronsAtOnce)
  {
    const Index neurons = std::min(NeuronsAtOnce, states.cols() - first);
    std::array<Frame, NeuronsAtOnce> frames; // NOLINT: those that are read are set
    for (Index j = 0; j < neurons; ++j)
    {
      frames[j] = this->FrameFor(states.col(first + j).data(), seen, time, scratch.col(j).data());
      Execute(this->Before, frames[j], seen);
      for (const Place& sum : this->Sums)
      {
        std::fill_n(sum.Of(frames[j]), sum.Size, 0.0);
      }
    }
    if (this->SumsOverPatterns())
    {
      this->PassOverPatterns(frames.data(), neurons, seen);
    }
    for (Index j = 0; j < neurons; ++j)
    {
      Execute(this->After, frames[j], seen);
      Index row = 0;
      for (const auto& [number, array] : this->Results)
      {
        results.col(first + j).segment(row, array.Size) =
          *number.Of(frames[j]) * Eigen::VectorXd::Map(array.Of(frames[j]), array.Size);
        row += array.Size;
      }
    }
  }
  return results;
}

void LayerProgram::Advance(double* state, double step, const double* pattern,
  const Environment& seen, double time, double* scratch) const
{
  Frame frame = this->FrameFor(state, seen, time, scratch);
  frame[Pattern] = const_cast<double*>(pattern);
  for (const Instructions* stage : { &this->Before, &this->ForPatterns, &this->After })
  {
    if (!stage->empty())
    {
      Execute(*stage, frame, seen);
    }
  }
  for (const auto& [number, array] : this->Results)
  {
    AddMultiple(step * *number.Of(frame), array.Of(frame), array.Size, state);
    state += array.Size;
  }
}

double LayerProgram::Products(Index patterns) const
{
  const auto cost = [&](double sum, const Instruction& next)
  {
    constexpr double overhead = 30;
    const auto inputs = static_cast<double>(this->Inputs);
    const auto size = static_cast<double>(std::max(next.To.Size, next.From[0].Size));
    if (next.IsProduct())
    {
      return sum + overhead + inputs * static_cast<double>(this->Block);
    }
    const bool isCall = next.Does == Operation::Power || next.Does >= Operation::Exp;
    return sum + overhead + size * (next.Reduces == Leaf::Hebb ? inputs : (isCall ? 100 : 2));
  };
  const auto total = [&](const Instructions& all)
  { return std::accumulate(all.begin(), all.end(), 0.0, cost); };
  const Index blocks = (patterns + this->Block - 1) / this->Block;
  return total(this->Before) + static_cast<double>(blocks) * total(this->ForPatterns) +
    total(this->After);
}

}
