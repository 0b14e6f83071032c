#pragma once

#include "core/dynamics/Solver.h"

#include <memory>
#include <mutex>

namespace hebbian
{

/// Finds paths, limits and fixed points from a rule's Rate() alone.
class NumericalSolver final : public Solver
{
public:
  /// See Description::TypicalWeight.
  explicit NumericalSolver(const RuleEquation& rule, double typicalWeight = 1);
  ~NumericalSolver() override;

  Ending Trace(const State& start, PathWriter& writer) const override;
  Limit LimitOf(const State& start, double direction) const override;
  double SettlingTime(const State& start, const Vector& limit, double radius) const override;
  std::vector<FixedSet> FixedSets(const Box& window) const override;
  const std::vector<FixedPoint>& Attractors() const override;

  const std::vector<FixedPoint>& IsolatedFixedPoints() const;

private:
  struct Portrait;

  /// Made on first use, since a flow field alone has no need of it.
  const Portrait& GetPortrait() const;

  double TypicalWeight;
  mutable std::once_flag Once;
  mutable std::unique_ptr<Portrait> Found;
};

}
