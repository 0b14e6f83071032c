#pragma once

#include "core/Model.h"
#include "core/analysis/Verdict.h"

#include <optional>
#include <vector>

namespace hebbian
{

/// The places where the outcome changes along a row. Passing it from row to row only saves time.
struct BorderTrail
{
  std::vector<Index> Found;
  std::vector<Index> Expected;
};

/// Gives each start its outcome.
class BasinMap
{
public:
  /// Judges by the limit.
  explicit BasinMap(const Model& model);

  /// Takes the properties OutcomeAt, Duration and OutcomeTolerance. Throws InputError.
  BasinMap(const Model& model, int outcomeAt, double duration, double tolerance);

  /// The outcomes that can occur, ascending, NoOutcome first.
  const std::vector<int>& Outcomes() const { return this->Possible; }

  /// Adds the cost to `work`, if that is given.
  int OutcomeOf(const Vector& start, double* work = nullptr) const;

  /// When the path comes within tolerance of its limit for good; -1 if it never does.
  double SettlingTimeOf(const Vector& start) const;

  /// Fills outcomes[0 … last − first] for that part of row j in layer k.
  void FillRow(const Grid& grid, Index first, Index last, Index j, Index k, int* outcomes,
    BorderTrail& trail) const;

  /// The work that FillRow() does for one point of the grid, from a sample of them.
  double WorkPerPoint(const Grid& grid, bool withSettlingTime = false) const;

private:
  bool SearchesRows() const;

  const Rule& Dynamics;
  Referee Judge;
  Schedule UntilEnd;
  std::vector<int> Possible;
};

}
