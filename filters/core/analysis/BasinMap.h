#pragma once

#include "core/analysis/BorderSurvey.h"
#include "core/analysis/OutcomeClassifier.h"
#include "core/base/Budget.h"
#include "core/model/Model.h"

#include <atomic>
#include <optional>
#include <string>
#include <vector>

namespace hebbian
{

/// The places where the outcome changes along a row. Passing it from row to row only saves time.
struct BorderTrail
{
  std::vector<Index> Found;
  std::vector<Index> Expected;
};

#define HEBBIAN_BASIN_TABLE(ROW)                                                                   \
  ROW(int, OutcomeAt, CheckOneOf<2>, 1)                                                            \
  ROW(double, Duration, CheckNotNegative, 10)                                                      \
  ROW(double, OutcomeTolerance, CheckNotNegative, 0.01)

/// When, and how strictly, a start's outcome is judged.
struct BasinSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_BASIN_TABLE)
};

/// Gives each start its outcome.
class BasinMap
{
public:
  /// Throws InputError.
  explicit BasinMap(const Model& model, const BasinSettings& settings = {});

  /// The outcomes that can occur, ascending, NoOutcome first.
  const std::vector<int>& Outcomes() const { return this->Possible; }

  /// Adds the cost to `work`, if that is given.
  int OutcomeOf(const Vector& start, double* work = nullptr) const;
  /// OutcomeOf() for several starts, which may be quicker.
  std::vector<BorderSurvey::Sample> SamplesOf(const std::vector<Vector>& starts) const;

  /// When the path comes within tolerance of its limit for good; -1 if it never does.
  double SettlingTimeOf(const Vector& start) const;

  /// Counts the work of the calls that follow. The budget's items are those of StartsFor().
  void Charge(Budget& budget, const std::string& remedy)
  {
    this->Charged = &budget;
    this->Remedy = remedy;
  }
  /// How many starts are followed for a whole grid, where that is costly.
  double StartsFor(const Grid& grid) const;

  /// Call before FillRow(), with the part of the grid that it will be asked for.
  void Prepare(const Executor* executor, const Grid& grid, Range columns, Range rows);

  /// Whether each start is costly, so that rows are best done in a Scattered order.
  bool IsCostly() const { return !this->Solution.Traits().HasClosedForm; }

  /// Fills outcomes[0 … last − first] for that part of row j in layer k.
  void FillRow(const Grid& grid, Index first, Index last, Index j, Index k, int* outcomes,
    BorderTrail& trail) const;

  /// The work that FillRow() does for one point of the grid, from a sample of them.
  double WorkPerPoint(const Grid& grid, bool withSettlingTime = false) const;

  /// Says so if some start has been left grey because it could not be followed to its end.
  std::vector<std::string> Warnings() const;

private:
  bool CanSurvey(const Grid& grid) const;
  bool SearchesRows() const;
  void Count(double work, Stop trouble = Stop::Completed) const;

  const RuleEquation& Dynamics;
  const Solver& Solution;
  const Description& About;
  OutcomeClassifier Classifier;
  SampleTimes UntilEnd;
  std::vector<int> Possible;
  Budget* Charged = nullptr;
  std::string Remedy;
  std::optional<BorderSurvey> Survey;
  Index FirstRow = 0; ///< of the survey
  mutable std::atomic<Stop> Trouble{ Stop::Completed };

  /// Where the starts lie whose fate is undecided.
  struct Doubt
  {
    std::mutex Mutex;
    std::optional<Box> Place;
  };
  std::unique_ptr<Doubt> Undecided = std::make_unique<Doubt>();
};

}
