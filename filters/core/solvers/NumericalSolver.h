#pragma once

#include "core/dynamics/Solver.h"

#include <memory>

namespace hebbian
{

/// Finds paths, limits, fixed points and cycles for a rule with no closed form.
class NumericalSolver final : public Solver
{
public:
  /// In `window`, every fixed point is to be found and no feature stepped over. `typicalWeight` is
  /// where the weights settle, to within a few powers of ten.
  NumericalSolver(
    const RuleEquation& rule, const Box& window, bool cyclesAreOutcomes, double typicalWeight = 1);
  ~NumericalSolver() override;
  NumericalSolver(const NumericalSolver&) = delete;
  NumericalSolver& operator=(const NumericalSolver&) = delete;

  Ending Trace(const State& start, PathWriter& writer) const override;
  Limit LimitOf(const State& start, double direction) const override;
  void FindLimits(const std::vector<State>& starts,
    const std::function<void(Index, const Limit&)>& take) const override;
  std::vector<std::optional<Ending>> TraceTogether(
    const std::vector<State>& starts, std::vector<PathWriter>& writers) const override;
  double SettlingTime(const State& start, const Vector& limit, const Vector& radii) const override;
  std::vector<FixedSet> FixedSets(const Box& window) const override;
  const std::vector<FixedPoint>& Attractors() const override;
  const std::vector<Cycle>& Cycles() const override;
  std::vector<const Cycle*> AttractingCycles() const override;
  bool MayHaveNarrowFeatures() const override;
  std::vector<std::string> Doubts(bool withContinua) const override;
  std::vector<std::string> DoubtsOfCycles(bool withChaos) const override;

private:
  /// Each is made on first use, since a flow field alone has no need of them.
  class Parts;
  std::unique_ptr<const Parts> Made;
};

/// The simple fixed points that Newton's method finds round the origin, to choose a window by.
std::vector<Vector> FixedPointsRoundOrigin(const RuleEquation& rule, double typicalWeight);

}
