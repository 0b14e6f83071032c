#pragma once

#include "core/base/Executor.h"
#include "core/bifurcations/Branches.h"
#include "core/bifurcations/CycleBranches.h"
#include "core/bifurcations/ParameterAxis.h"

namespace hebbian
{

#define HEBBIAN_SWEEP_TABLE(ROW)                                                                   \
  ROW(int, SweptParameter, CheckOneOf<NumberOfParameterChoices>, 0)                                \
  ROW(std::string, SweptName, Unchecked, "")                                                       \
  ROW(Reals<2>, Range, CheckRange, -1, 1)                                                          \
  ROW(int, NumberOfValues, CheckFrom<2>, 101)                                                      \
  ROW(int, Resolution, CheckFrom<2>, 128)                                                          \
  ROW(bool, ComputeBasins, Unchecked, true)                                                        \
  ROW(int, PlottedWeight, CheckOneOf<2>, 0)

/// The properties of HebbianSweep, not yet checked.
struct SweepSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_SWEEP_TABLE)
};

/// A model at each value of one parameter, and its fixed points and cycles followed along it.
class Sweep
{
public:
  /// Throws InputError.
  Sweep(const Model& model, const SweepSettings& settings);
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  double ValueOf(Index layer) const { return this->Axis.ValueOf(layer, this->NumberOfLayers); }
  Model ModelAt(double value) const;

  std::string Caption() const { return this->Base.Caption({ this->Axis.Property() }); }

  /// The cost of one layer, apart from its basin map.
  double WorkPerLayer() const { return this->Base.GetSolver().Traits().WorkOfFixedSets; }
  static constexpr double BytesPerLayer = 16000;

  /// Every process must call it, and before any method or member below.
  void Solve(const Executor& executor);

  /// It has found its fixed points already, if this process did that.
  Model ModelOf(Index layer) const;

  /// Turns the outcomes of one layer's model into numbers that hold along each branch.
  void Renumber(Index layer, int* first, int* last) const;

  std::vector<FixedSet> Curves; ///< branches and continua, with the parameter in place of w3
  std::vector<Bifurcation> Bifurcations;
  std::vector<CycleBranch> Cycles;
  std::map<int, std::string> Outcomes; ///< those that any layer can give, and the words for each
  std::vector<std::string> Warnings;

private:
  /// What a search finds at one value, with no help from its neighbours.
  struct Station
  {
    Census Points;
    bool HasCycles = false; ///< whether they were looked for
    std::vector<Cycle> Cycles = {};
    std::vector<int> Outcomes = {};
    std::vector<std::string> Doubts = {};

    auto Fields() { return std::tie(Points, HasCycles, Cycles, Outcomes, Doubts); }
  };

  std::vector<Census> Stops() const;
  Station Search(const Census& stop, bool withCycles);
  std::vector<std::string> WarningsOfSettings() const;
  void WarnOfGaps(const std::vector<Station>& stations, const std::vector<Census>& list);
  void NameOutcomes(const std::vector<Station>& stations, int nextNumber);

  const Model& Base;
  ParameterAxis Axis;
  Index NumberOfLayers;
  bool NeedsOutcomes;
  Family Models;
  std::vector<std::optional<Model>> Solved;
  std::map<Index, std::map<int, int>> Numbers;
};

}
