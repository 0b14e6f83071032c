#pragma once

#include "core/rules/Rule.h"

#include <memory>
#include <mutex>

namespace hebbian
{

/// A rule given only by its Rate(). Paths, limits and fixed points are found numerically.
class NumericalRule : public Rule
{
public:
  ~NumericalRule() override;

  Ending Trace(const State& start, PathWriter& writer) const override;
  Limit LimitOf(const State& start, double direction) const override;
  double SettlingTime(const State& start, const Vector& limit, double radius) const override;
  std::vector<FixedSet> FixedSets(const Box& window) const override;
  const std::vector<FixedPoint>& Attractors() const override;
  std::string OutcomeLabel(int outcome) const override;
  bool IsExact() const override { return false; }

protected:
  /// Held inside WeightBounds if ClipToBounds is on.
  explicit NumericalRule(const Parameters& given);

  /// The size at which the weights are expected to settle, to within a few powers of ten.
  virtual double TypicalWeight() const { return 1; }

  const std::vector<FixedPoint>& IsolatedFixedPoints() const;

private:
  struct Portrait;

  /// Made on first use, since a flow field alone has no need of it.
  const Portrait& GetPortrait() const;

  mutable std::once_flag Once;
  mutable std::unique_ptr<Portrait> Found;
};

}
