#pragma once

#include "core/Model.h"

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hebbian
{

/// The properties of HebbianSweep that choose its models, not yet checked.
struct SweepSettings
{
  int SweptParameter = 0;
  std::array<double, 2> Range = { -1, 1 };
  int NumberOfValues = 101;

  /// Throws InputError.
  void Check() const;
};

/// A model at each value of one parameter, and its fixed points followed from value to value.
class Sweep
{
public:
  /// Throws InputError.
  Sweep(const Model& model, const SweepSettings& settings);

  double ValueOf(Index layer) const;
  Model ModelAt(double value) const;
  std::vector<std::string> Warnings() const;

  /// The cost of one layer, apart from its basin map.
  double WorkPerLayer() const { return this->Base.GetRule().IsExact() ? 1e4 : 5e5; }
  static constexpr double BytesPerLayer = 8000;

  /// Calls work(k) for each k below the count, in any order and on any threads.
  using Loop = std::function<void(Index count, const std::function<void(Index)>& work)>;

  /// Finds the fixed points and joins them. Call it before any method below.
  void Solve(const Loop& loop);

  const Model& ModelOf(Index layer) const { return *this->Layers[layer].Given; }

  /// Turns the outcomes of one layer's model into numbers that hold along each branch.
  void Renumber(Index layer, int* first, int* last) const;

  /// Branches, and the continua of each layer, with the parameter in place of w3.
  const std::vector<FixedSet>& Diagram() const { return this->Branches; }

  /// The outcomes that any layer can give, ascending.
  const std::vector<int>& Outcomes() const { return this->Possible; }

private:
  struct Layer
  {
    double Value = 0;
    std::optional<Model> Given;
    std::vector<FixedPoint> Points;
    std::vector<FixedSet> Continua;
    std::map<int, int> Numbers;
  };

  /// For each point of one layer, its place among the next layer's points, or -1.
  using Links = std::vector<int>;

  Layer LayerAt(double value) const;
  Links Link(const Layer& from, const Layer& to, int depth, int& spareLayers) const;
  void Join(const std::vector<Links>& links);

  const Model& Base;
  SweepSettings Settings;
  Box Window;
  std::vector<Layer> Layers;
  std::vector<FixedSet> Branches;
  std::vector<int> Possible;
};

}
