#pragma once

#include "core/dynamics/Cycle.h"
#include "core/dynamics/PathWriter.h"
#include "core/dynamics/RuleEquation.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace hebbian
{

/// Why a path ended.
enum class Stop
{
  Completed,
  AtBound, ///< going back in time
  BlewUp,
  Stiff,
  Undefined,
  Inexact ///< a closed form missed a bound by more than rounding
};

/// A path that fails with a weight past this has blown up, whatever the last symptom was.
inline constexpr double HugeWeight = 1e6;

/// Why Euler steps from this state gave no finite result.
Stop CauseOfFailure(const RuleEquation& rule, const State& last);

/// That cause, as the end of a sentence for the user.
const char* Explanation(Stop reason);

struct Ending
{
  State Last;
  Stop Reason = Stop::Completed;
  double Work = 0; ///< evaluations of the rule, beyond one for each sample
};

/// Where a path goes as time runs out.
struct Limit
{
  enum Fate
  {
    Converges,
    Diverges,
    Wanders ///< neither: it goes round a cycle, or had not settled when it was left
  };
  Fate Kind = Converges;
  Vector Weights = Vector::Zero();
  int Outcome = NoOutcome;
  double Work = 0;                ///< evaluations of the rule, or the like, that it took to find
  Stop Trouble = Stop::Completed; ///< why it could not be followed
  bool IsUndecided = false;       ///< whether it may yet lead to an outcome, or to one not listed
  bool IsOnCycle = false;
  /// For each coordinate, the mean time at which it moved, in units of the quickest escape from a
  /// saddle. Only a rule with variables gives them.
  StateVector Lingering = {};
};

/// 1 on the ellipsoid with these radii, which may be zero.
inline double DistanceInRadii(const Vector& offset, const Vector& radii)
{
  return (offset.array() == 0).select(0, offset.cwiseQuotient(radii)).norm();
}

/// What the analyses may assume of a solver. The defaults are those of a closed form.
struct SolverTraits
{
  /// Whether a start gives its limit outright. If not, the limit is found by going on from the end.
  bool HasClosedForm = true;
  /// Whether each basin meets a line of constant w2 in one interval.
  bool HasIntervalBasins = false;
  /// How often it pays to halve the gap between two starts of different basins.
  int BorderHalvings = 30;
  double WorkOfFixedSets = 1e4;
  double LimitsPerSettlingTime = 15;
};

/// Finds a rule's paths, limits and fixed points. Thread safe.
class Solver
{
public:
  virtual ~Solver() = default;

  const SolverTraits& Traits() const { return this->Assumptions; }

  /// Fills samples.Table, if paths with the same times can share work.
  virtual void Tabulate(SampleTimes&) const {}
  /// Writes the vertices after the start, at the writer's times.
  virtual Ending Trace(const State& start, PathWriter& writer) const = 0;
  virtual Limit LimitOf(const State& start, double direction) const = 0;

  /// Gives take(k, limit) the forward limit of each start, in any order.
  virtual void FindLimits(
    const std::vector<State>& starts, const std::function<void(Index, const Limit&)>& take) const;
  /// Traces those paths that are quicker to trace together, forward and with no window watched.
  /// The others have no ending, and their writers are of no further use.
  virtual std::vector<std::optional<Ending>> TraceTogether(
    const std::vector<State>& starts, std::vector<PathWriter>& /*writers*/) const
  {
    return std::vector<std::optional<Ending>>(starts.size());
  }

  /// When a path that converges comes within `radii` of its limit for good.
  virtual double SettlingTime(const State& start, const Vector& limit, const Vector& radii) const;

  /// Continua that have no end are cut to the window.
  virtual std::vector<FixedSet> FixedSets(const Box& window) const = 0;
  /// The stable points that are outcomes and lie on no line of fixed points.
  virtual const std::vector<FixedPoint>& Attractors() const { return this->StablePoints; }

  /// A rule with a closed form climbs wᵀQw, and so has none.
  virtual const std::vector<Cycle>& Cycles() const;
  /// The cycles that are outcomes.
  virtual std::vector<const Cycle*> AttractingCycles() const { return {}; }

  /// Whether the rates may change within a sliver of the window, as no low polynomial does.
  virtual bool MayHaveNarrowFeatures() const { return false; }

  /// The outcomes that can occur, ascending, NoOutcome first.
  virtual std::vector<int> Outcomes() const;
  /// Says where FixedSets() may lack a point. A continuum that it has is named only if asked for.
  virtual std::vector<std::string> Doubts(bool /*withContinua*/) const { return {}; }
  /// The same for Cycles(), and for chaos.
  virtual std::vector<std::string> DoubtsOfCycles(bool /*withChaos*/) const { return {}; }

protected:
  explicit Solver(const RuleEquation& rule)
    : Dynamics(rule)
  {
  }

  /// The outcome in which the given weights are high: on the upper bound, positive or largest.
  int OutcomeWithHigh(WeightSet high) const;

  /// The fixed set Qw = 0, for rules whose Jacobian there is Q.
  FixedSet NullSet(const Box& window) const;
  /// Makes the origin an attractor of such a rule, if it is stable.
  void AdmitOrigin();

  const RuleEquation& Dynamics;
  SolverTraits Assumptions;
  std::vector<FixedPoint> StablePoints;
};

}
