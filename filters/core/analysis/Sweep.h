#pragma once

#include "core/base/Executor.h"
#include "core/model/Model.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hebbian
{

#define HEBBIAN_SWEEP_TABLE(ROW)                                                                   \
  ROW(int, SweptParameter, CheckOneOf<7>, 0)                                                       \
  ROW(std::string, SweptName, Unchecked, "")                                                       \
  ROW(Reals<2>, Range, CheckRange, -1, 1)                                                          \
  ROW(int, NumberOfValues, CheckFrom<2>, 101)                                                      \
  ROW(int, Resolution, CheckFrom<2>, 128)

/// The properties of HebbianSweep, not yet checked.
struct SweepSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_SWEEP_TABLE)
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
  double WorkPerLayer() const { return this->Base.GetSolver().Traits().WorkOfFixedSets; }
  static constexpr double BytesPerLayer = 8000;

  /// Finds the fixed points and joins them. Call it before any method below.
  void Solve(const Executor& executor);

  const Model& ModelOf(Index layer) const { return *this->Layers[layer].Solved; }

  /// Turns the outcomes of one layer's model into numbers that hold along each branch.
  void Renumber(Index layer, int* first, int* last) const;

  /// Branches, and the continua of each layer, with the parameter in place of w3.
  const std::vector<FixedSet>& Diagram() const { return this->Branches; }

  /// Says where some layer may lack a fixed point.
  std::vector<std::string> Doubts() const;

  /// The outcomes that any layer can give, ascending.
  const std::vector<int>& Outcomes() const { return this->Possible; }

private:
  struct Layer
  {
    double Value = 0;
    std::optional<Model> Solved;
    std::vector<FixedPoint> Points;
    std::vector<FixedSet> Continua;
    std::map<int, int> Numbers;
  };

  /// For each point of one layer, its place among the next layer's points, or -1.
  using Links = std::vector<int>;

  bool IsNamed() const;
  std::string NameOfParameter() const;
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
