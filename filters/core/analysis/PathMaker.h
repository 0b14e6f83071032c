#pragma once

#include "core/Model.h"
#include "core/analysis/Verdict.h"

#include <optional>
#include <string>
#include <vector>

namespace hebbian
{

/// The properties of HebbianTrajectories that shape each path, not yet checked.
struct PathSettings
{
  enum Methods
  {
    Accurate,
    Euler
  };
  enum Directions
  {
    Forward,
    Backward,
    Both
  };

  int NumberOfSteps = 100;
  double TimeStep = 0.1;
  int Method = Accurate;
  int Direction = Forward;
  int OutcomeAt = 0;
  double OutcomeTolerance = 0.01;
  bool StopAtWindow = true;
};

/// What became of one path.
struct PathReport
{
  Index Size = 0; ///< vertices, which may be more than the buffer held
  Verdict Result;
  Stop Trouble = Stop::TimeUp; ///< why it ended early, if the user should be told
  double Work = 0;
};

/// Turns starts into paths.
class PathMaker
{
public:
  /// With `now`, paths are drawn only up to that time. Throws InputError.
  PathMaker(const Model& model, const PathSettings& settings, std::optional<double> now = {});

  /// The size of a path that meets no bound and is not cut.
  Index UsualSize() const;

  PathReport Make(const Vector& start, const PathBuffer& buffer) const;

  /// Advice on the time step, for paths from about this start.
  std::vector<std::string> Warnings(const Vector& start) const;

  /// The times of the regular samples, ascending. Throws InputError.
  static std::vector<double> SampleTimes(const PathSettings& settings, Index most);

private:
  Ending TraceEuler(const State& start, PathWriter& writer) const;
  PathReport Run(const State& start, PathWriter& writer) const;

  const Model& Given;
  const Rule& Dynamics;
  PathSettings Settings;
  Referee Judge;
  Box Window;
  std::optional<double> Now;
  Schedule Ahead;
  Schedule Behind;
};

}
