#pragma once

#include "core/solvers/FixedPointSearch.h"
#include "core/solvers/RuleForm.h"

#include <string>
#include <vector>

namespace hebbian
{

/// A rule's isolated fixed points: all of those in the window, and any that seeds find beyond it.
class Portrait
{
public:
  /// `seeded` is null if the threshold does not start at rest, which seeds in the weights assume.
  Portrait(const RuleForm& form, const FixedPointSearch* seeded, double scale);

  /// Those found without the window come first, and each group is in coordinate order.
  std::vector<FixedPoint> Points;
  std::vector<FixedPoint> Attractors;

  /// Names the place where some may be missing, if there is one.
  std::string Doubt;
  bool IsDoubtAContinuum = false;

  /// The point that a path from `start` can be taken to end at, now that it is in this state.
  const FixedPoint* TrapOf(const State& state, const State& start, bool isAtRest) const;

  /// The stable point that holds the state, or another that it is all but on.
  const FixedPoint* PointAt(const State& state) const;

  /// Whether the state is well on its way into a point that attracts in this direction of time.
  bool HasCaught(const State& state, double direction) const;

private:
  bool Holds(std::size_t k, const State& state, double share) const;

  const RuleEquation& Dynamics;
  std::vector<double> Clearances;
  std::vector<double> ThresholdReaches;
};

}
