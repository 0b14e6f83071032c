#pragma once

#include "core/FixedPoint.h"
#include "core/Parameters.h"
#include "core/PathWriter.h"
#include "core/math/Spectrum.h"

#include <optional>
#include <string>
#include <vector>

namespace hebbian
{

/// What the inputs contribute to learning, averaged or from one pattern u with response v.
struct Drive
{
  Vector Hebb;                     ///< Qw, or v u
  double Variance = 0;             ///< wᵀQw, or v²
  const Vector* Pattern = nullptr; ///< u, if this is one pattern's drive
};

/// Why a path ended.
enum class Stop
{
  TimeUp,
  AtBound, ///< going back in time
  BlewUp,
  Stiff,
  Undefined
};

/// A path that fails with a weight past this has blown up, whatever the last symptom was.
inline constexpr double HugeWeight = 1e6;

struct Ending
{
  State Last;
  Stop Reason = Stop::TimeUp;
  double Work = 0; ///< evaluations of the rule, beyond one for each sample
};

/// Where a path goes as time runs out.
struct Limit
{
  enum Fate
  {
    Converges,
    Diverges,
    Wanders ///< neither, as far as it was followed
  };
  Fate Kind = Converges;
  Vector Weights = Vector::Zero();
  int Outcome = NoOutcome;
  double Work = 0; ///< evaluations of the rule, or the like, that it took to find
};

/// A scalar parameter that a rule depends on, beside Q and τ.
struct Constant
{
  std::string Property;
  std::string Symbol;
  double Value = 0;
};

/// A learning rule with its parameters. Time is in units of τ. All methods are thread safe.
class Rule
{
public:
  virtual ~Rule() = default;

  const int Inputs;
  const Matrix Q;
  const Spectrum Modes;
  const Box Bounds; ///< infinite where the rule has none

  bool IsBoxed() const { return this->Bounds.Upper.allFinite(); }
  double FastestRate() const { return LargestRate(this->Modes); }
  /// The modes of Q along which the weights can move.
  virtual const Spectrum& MovingModes() const { return this->Modes; }

  ///@{
  /// How the rule is shown.
  virtual Box Window() const;
  virtual std::vector<Constant> Constants() const { return {}; }
  virtual std::string Formula() const { return {}; }
  virtual std::optional<double> GuideRadius() const { return std::nullopt; }
  /// The length that OutcomeTolerance is a share of.
  virtual double Scale() const;
  /// What the user should know about these parameters.
  virtual std::vector<std::string> Warnings() const { return {}; }
  ///@}

  ///@{
  /// The dynamics.
  virtual bool HasThreshold() const { return false; }
  /// The state at a start, which is first moved inside the bounds.
  State Begin(const Vector& start) const { return this->StateAt(this->Bounds.Clamp(start)); }
  /// The state with these weights, and any threshold at rest.
  virtual State StateAt(const Vector& w) const { return { w, 0 }; }
  Drive AverageDrive(const Vector& w) const
  {
    const Vector qw = Apply(this->Q, w);
    return { qw, w.dot(qw), nullptr };
  }
  /// The rate of change before any bound acts.
  virtual State Rate(const State& state, const Drive& drive) const = 0;
  Vector Drift(const Vector& w) const
  {
    return this->Rate(this->StateAt(w), this->AverageDrive(w)).Weights;
  }
  /// What the bounds leave of the drift, at weights inside them.
  virtual Vector Flow(const Vector& w) const;
  /// Flow() for `count` packed points.
  virtual void Flows(const double* points, Index count, double* flows) const;
  /// One Euler step, then the constraint.
  virtual State Step(const State& state, const Drive& drive, double step) const;
  /// One Step() for each pattern in turn.
  virtual State Learn(State state, const Vector* patterns, Index count, double step) const;
  /// Why steps from this state gave no finite result.
  Stop CauseOfFailure(const State& last) const
  {
    const bool isUndefined =
      Largest(last.Weights) <= HugeWeight && this->Drift(last.Weights).hasNaN();
    return isUndefined ? Stop::Undefined : Stop::BlewUp;
  }
  /// The equally likely patterns that the rule assumes where there is no table; often none.
  virtual std::vector<Vector> OwnPatterns() const { return {}; }
  ///@}

  ///@{
  /// Solutions.
  /// If not, solutions are numerical, and outcomes are merely numbered in order.
  virtual bool IsExact() const { return true; }
  /// Fills schedule.Table, if paths on one schedule can share work.
  virtual void Tabulate(Schedule&) const {}
  /// Writes the vertices after the start, at the writer's times.
  virtual Ending Trace(const State& start, PathWriter& writer) const = 0;
  virtual Limit LimitOf(const State& start, double direction) const = 0;
  /// When a path that converges comes within `radius` of its limit for good.
  virtual double SettlingTime(const State& start, const Vector& limit, double radius) const;
  ///@}

  ///@{
  /// The phase portrait.
  /// Continua that have no end are cut to the window.
  virtual std::vector<FixedSet> FixedSets(const Box& window) const = 0;
  /// The stable points that are outcomes and lie on no line of fixed points.
  virtual const std::vector<FixedPoint>& Attractors() const;
  /// The outcomes that can occur, ascending, NoOutcome first.
  virtual std::vector<int> Outcomes() const;
  /// What one of those outcomes means under this rule, for a legend.
  virtual std::string OutcomeLabel(int outcome) const;
  /// Whether each basin meets a line of constant w2 in one interval.
  virtual bool HasIntervalBasins() const { return false; }
  ///@}

protected:
  Rule(const Parameters& given, double lower, double upper);
  explicit Rule(const Parameters& given)
    : Rule(given, -Infinity, Infinity)
  {
  }

  /// The outcome in which the given weights are high: on the upper bound, positive or largest.
  int OutcomeWithHigh(WeightSet high) const;

  /// The fixed set Qw = 0, for rules whose Jacobian there is Q.
  std::vector<FixedSet> NullSets(const Box& window) const;
};

}
