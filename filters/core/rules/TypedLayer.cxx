#include "core/dynamics/Parameters.h"
#include "core/equation/Calculus.h"
#include "core/equation/GraphWriter.h"
#include "core/equation/LayerProgram.h"
#include "core/rules/LayerRule.h"

namespace hebbian
{
namespace
{

using Leaf = LayerGraph::Leaf;

/// Writes each expression once, for all the synapses.
class LayerWriter final : public GraphWriter
{
public:
  /// With `isOfOnePattern`, v u and v² stand in for Qw and wᵀQw.
  LayerWriter(
    const TypedModel& model, const Parameters& given, LayerGraph& graph, bool isOfOnePattern)
    : GraphWriter(model, given.NumberOfInputs, graph)
    , Given(given)
    , Arrays(graph)
    , IsOfOnePattern(isOfOnePattern)
  {
  }

private:
  Graph::Id Sum(const std::function<Graph::Id(int)>& term) override
  {
    return this->Arrays.SumOverSynapses(term(EachSynapse));
  }

  Graph::Id ValueOf(const Quantity& quantity) override
  {
    const Graph::Id all = this->AtEverySynapse(quantity);
    return quantity.Synapse > EachSynapse ? this->Arrays.SumOverSynapses(this->Arrays.AtSynapse(
                                              quantity.Synapse, all, this->Steps.Constant(0)))
                                          : all;
  }

  Graph::Id AtEverySynapse(const Quantity& quantity)
  {
    LayerGraph& graph = this->Arrays;
    const Graph::Id w = graph.Of(Leaf::SynapseState, 0);
    const Symbol v = { &graph, graph.Of(Leaf::Response, w) };
    const Symbol u = { &graph, graph.Of(Leaf::Pattern) };
    const Graph::Id hebb = graph.Of(Leaf::Hebb, w);
    switch (quantity.Kind)
    {
      case Quantity::Weight:
        return w;
      case Quantity::Input:
        return u.Id;
      case Quantity::Response:
        return v.Id;
      case Quantity::Hebb:
        return this->IsOfOnePattern ? (v * u).Id : hebb;
      case Quantity::Variance:
        return this->IsOfOnePattern ? (v * v).Id : graph.Of(Leaf::Dot, w, hebb);
      case Quantity::Number:
        return graph.Of(Leaf::Number);
      case Quantity::Time:
        return graph.Of(Leaf::Time);
      case Quantity::Variable:
        return this->VariableAt(quantity.Index);
      default:
        return graph.Constant(quantity.Value
            ? *quantity.Value
            : this->Given.*VariedPropertyNamed(quantity.Name)->Member);
    }
  }

  Graph::Id VariableAt(std::size_t index)
  {
    int row = this->Inputs;
    for (std::size_t k = 0; k < index; ++k)
    {
      row += this->Typed.Variables[k].IsPerSynapse ? this->Inputs : 1;
    }
    const bool isPerSynapse = this->Typed.Variables[index].IsPerSynapse;
    return this->Arrays.Of(isPerSynapse ? Leaf::SynapseState : Leaf::NeuronState, row);
  }

  const Parameters& Given;
  LayerGraph& Arrays;
  bool IsOfOnePattern;
};

/// Finds whether one pattern's v u and v² average to what an expression makes of Qw and wᵀQw.
class DriveFinder final : public GraphWriter
{
public:
  using GraphWriter::GraphWriter;

  bool IsLinear(const Expression& expression)
  {
    const Graph::Id result = this->Write(expression, EachSynapse);
    return HighestDegreeOf(this->Steps, { result }, this->Drives) <= 1;
  }

private:
  Graph::Id Sum(const std::function<Graph::Id(int)>& term) override { return term(EachSynapse); }
  Graph::Id ValueOf(const Quantity& quantity) override
  {
    const Graph::Id input = this->Steps.NewInput();
    if (quantity.Kind == Quantity::Hebb || quantity.Kind == Quantity::Variance)
    {
      this->Drives.push_back(input);
    }
    return input;
  }

  Graph::Ids Drives;
};

// A rule that was typed for the plane would otherwise single out two of many inputs, in silence.
void RefuseNamesOfThePlane(const Expression& expression, const std::vector<Term>& terms, int inputs)
{
  for (const Term& term : terms)
  {
    const std::string& name = term.Word;
    if (name == "q")
    {
      throw expression.MistakeAt(term.Place,
        "a network takes Q from its table, and has no one correlation q. Write Qwi or wQw, or give "
        "a number another name in Definitions.");
    }
    if (inputs > 3 && IsReserved(name) && name.back() >= '1' && name.back() <= '3')
    {
      const std::string stem = name.substr(0, name.size() - 1);
      throw expression.MistakeAt(term.Place, name,
        " is one of the plane's two or three, but there are ", inputs, " inputs. Write sumi(", stem,
        "i) or meani(", stem, "i) for them all, or ", stem, "[", name.back(), "] for that one.");
    }
    RefuseNamesOfThePlane(expression, term.Summand, inputs);
  }
}

/// The user's equations, for any number of inputs.
class TypedLayer final : public LayerRule
{
public:
  explicit TypedLayer(const Parameters& given)
    : LayerRule(Constraint::Clipping(given.ClipToBounds, given.WeightBounds))
    , Inputs(given.NumberOfInputs)
  {
    const TypedModel model({ given.Equation, given.Definitions, given.Variables, given.SlowEquation,
      given.SlowStart, given.Observed });
    model.CheckFor(this->Inputs);
    for (const Definition& definition : model.Definitions)
    {
      RefuseNamesOfThePlane(definition.Meaning, definition.Meaning.Terms, this->Inputs);
    }
    this->Compile(model, given);
    this->Describe(model);
  }

  bool IsIsotropic() const override { return false; }

  // Each start may use those before it.
  Layer Begin(const Layer& weights, const Environment& seen) const override
  {
    Layer state = weights;
    for (const LayerProgram& start : this->Starts)
    {
      const Layer rows = start.Run(state, seen, 0);
      state.conservativeResize(state.rows() + rows.rows(), Eigen::NoChange);
      state.bottomRows(rows.rows()) = rows;
    }
    return state;
  }

  Layer Observe(const Layer& state, const Environment& seen, double time) const override
  {
    return this->Observer.Run(state, seen, time);
  }

  Layer Rate(const Layer& state, const Environment& seen, double time) const override
  {
    return this->Averaged.Run(state, seen, time);
  }

  void Learn(const Presentation& shown) const override
  {
    for (Index j = 0; j < shown.State.cols(); ++j)
    {
      this->Online.Advance(
        shown.Neuron(j), shown.Step, shown.Pattern, shown.Seen, shown.Time, shown.Scratch);
    }
  }

  Index ScratchSize(Index, Index) const override { return this->Online.ScratchSize(); }

  double Products(bool isOnline, const Environment& seen) const override
  {
    // Each rate also allocates its arrays.
    return isOnline ? this->Online.Products(1)
                    : 5000 + this->Averaged.Products(seen.Patterns.cols());
  }

  TimeScales TimeScalesFor(const Circumstances& given) const override
  {
    TimeScales scales;
    if (given.IsOnline && !this->IsLinearInDrive)
    {
      scales.Warnings = {
        "Equation is not linear in Qwi and wQw, so online learning follows another "
        "model than the averaged one. Write the rule for one pattern, in v and ui."
      };
    }
    return scales;
  }

private:
  void Compile(const TypedModel& model, const Parameters& given)
  {
    LayerGraph graph;
    LayerWriter plain(model, given, graph, false);
    LayerWriter ofOnePattern(model, given, graph, true);
    const auto averaged = [&](const Expression& expression, int synapse)
    { return graph.MeanOverPatterns(plain.Write(expression, synapse)); };
    // An equation of the pattern keeps the averaged Qw.
    const auto online = [&](const Expression& expression, int synapse)
    {
      if (model.UsesOf(expression).ReadsPatterns())
      {
        return plain.Write(expression, synapse);
      }
      Graph other;
      this->IsLinearInDrive &= DriveFinder(model, this->Inputs, other).IsLinear(expression);
      return ofOnePattern.Write(expression, synapse);
    };
    const auto joined = [&](const BySynapse& entries, bool isPerSynapse, const auto& write)
    {
      Graph::Id all = graph.Constant(0);
      for (const auto& [synapse, expression] : entries)
      {
        RefuseNamesOfThePlane(expression, expression.Terms, this->Inputs);
        const Graph::Id own = write(expression, std::min(synapse, EachSynapse));
        all = synapse > EachSynapse ? graph.AtSynapse(synapse, own, all) : own;
      }
      return isPerSynapse ? graph.Spread(all) : all;
    };

    Graph::Ids rates = { joined(model.Weights, true, averaged) };
    Graph::Ids steps = { joined(model.Weights, true, online) };
    for (const TypedVariable& variable : model.Variables)
    {
      rates.push_back(joined(variable.Rate, variable.IsPerSynapse, averaged));
      steps.push_back(joined(variable.Rate, variable.IsPerSynapse, online));
      this->Starts.emplace_back(
        graph, Graph::Ids{ joined(variable.Start, variable.IsPerSynapse, averaged) }, this->Inputs);
      this->ReadsPatterns |= this->Starts.back().SumsOverPatterns();
    }
    Graph::Ids observed;
    for (const Observable& seen : model.Observed)
    {
      const Graph::Id mean = averaged(seen.Meaning, EachSynapse);
      observed.push_back(seen.IsPerSynapse ? graph.Spread(mean) : mean);
    }
    this->Averaged = LayerProgram(graph, rates, this->Inputs);
    this->Online = LayerProgram(graph, steps, this->Inputs);
    this->Observer = LayerProgram(graph, observed, this->Inputs);
    this->ReadsPatterns |= this->Averaged.SumsOverPatterns() || this->Observer.SumsOverPatterns();
  }

  void Describe(const TypedModel& model)
  {
    this->IsTyped = true;
    this->ReadsTime = model.Used.Has(Quantity::Time);
    this->NeuronsAtOnce = this->Averaged.SumsOverPatterns() ? 8 : 1;
    for (const TypedVariable& variable : model.Variables)
    {
      this->Variables.push_back(
        { variable.Name == "theta" ? "Theta" : variable.Name, variable.IsPerSynapse });
    }
    std::set<std::string> names = model.Used.Names;
    for (const Observable& seen : model.Observed)
    {
      this->Observed.push_back({ seen.Name, seen.IsPerSynapse });
      names.merge(model.UsesOf(seen.Meaning).Names);
    }
    for (const std::string& name : names)
    {
      this->Reads.insert(
        IsReserved(name) ? VariedPropertyNamed(name)->Name : ParameterName::Defined(name));
    }
  }

  int Inputs;
  bool IsLinearInDrive = true;
  LayerProgram Averaged, Online, Observer;
  std::vector<LayerProgram> Starts;
};

}

std::unique_ptr<LayerRule> MakeCustomLayer(const Parameters& given)
{
  return std::make_unique<TypedLayer>(given);
}

}
