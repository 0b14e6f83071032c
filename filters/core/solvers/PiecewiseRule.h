#pragma once

#include "core/math/LinearMotion.h"
#include "core/rules/Rule.h"
#include "core/solvers/Face.h"

#include <array>

namespace hebbian
{

/// A rule that is linear between the moments when a weight meets or leaves a bound. Paths are
/// solved exactly, piece by piece.
class PiecewiseRule : public Rule
{
public:
  Ending Trace(const State& start, PathWriter& writer) const override;
  Limit LimitOf(const State& start, double direction) const override;
  std::vector<FixedSet> FixedSets(const Box& window) const override;
  std::vector<int> Outcomes() const override;

  /// With two inputs the flow keeps starts in order, so none between two of a basin can miss it.
  /// An indefinite Q can make equal weights the outcome at both ends of a row.
  bool HasIntervalBasins() const override
  {
    return this->Inputs == 2 && this->Modes.back().Rate >= 0;
  }

protected:
  /// With `keepSum`, the mean drift of the free weights is taken from each of them.
  PiecewiseRule(const Parameters& given, double lower, double upper, bool keepSum);

  /// The linear flow while some weights are free.
  struct System
  {
    Matrix Projector;
    Spectrum Modes;
    Matrix Drifts; ///< row i gives weight i's drift, whether it is free or held
  };
  const System& SystemOf(WeightSet free) const { return this->Systems[free.to_ulong()]; }

  virtual LinearMotion MotionOn(const Face& face, const Vector& start, double direction) const;

  /// Turns a point of a LinearMotion into weights.
  virtual Vector Rescale(const Vector& w, const Vector& /*start*/) const { return w; }

  /// Each matrix E here makes the points of the face with E w = 0 fixed within it.
  virtual std::vector<Matrix> RestConditions(const Face& face) const;

  /// The drifts at a fixed point, which may press weights against their bounds.
  virtual Vector Pressures(const Vector& w) const { return Apply(this->Q, w); }

  /// At a fixed point, for changes of the weights that are not pressed.
  virtual std::vector<double> GrowthRates(const Vector& w, WeightSet free) const;

  /// The outcome of a stable point.
  virtual int OutcomeOf(const Vector& w) const = 0;
  int OutcomeOfLargest(const Vector& w) const;

  FixedPoint Judge(const Vector& w) const;

private:
  /// Calls visit(motion, from, to, end) for each piece until it returns false.
  /// Returns false if the pieces did not come to an end.
  template <class Visitor>
  bool FollowPieces(const Vector& start, double direction, const Visitor& visit) const;

  Vector Finish(const Vector& w, const Vector& start) const
  {
    return this->Rescale(this->Bounds.Clamp(w), start);
  }

  std::array<System, 8> Systems;
};

}
