#pragma once

#include "core/Model.h"
#include "core/analysis/PathMaker.h"

#include <string>
#include <vector>

namespace hebbian
{

/// The properties of HebbianOnlineLearning, not yet checked.
struct OnlineSettings
{
  enum Orders
  {
    Random,
    Shuffled,
    Sequential
  };

  std::array<double, 3> Start = { 0.4, 0.2, 0 };
  double LearningRate = 0.01;
  int NumberOfPresentations = 1000;
  int NumberOfRuns = 1;
  int RandomSeed = 0;
  int Order = Random;
  int SampleEvery = 1;
};

/// Applies a rule one pattern at a time. A run depends only on the seed and its own number.
class OnlineLearner
{
public:
  /// `table` holds the patterns row by row, or none. Throws InputError.
  OnlineLearner(
    const Model& model, const OnlineSettings& settings, const double* table, Index rows);

  /// The start, every SampleEvery-th presentation, and the last.
  Index Samples() const;
  double TimeOf(Index sample) const;

  PathReport Run(Index run, const PathBuffer& buffer) const;

  /// The work of one run.
  double Work() const;

  /// The averaged rule at each sample's time; shorter if it blows up.
  std::vector<Vector> AveragedPath() const;

  std::vector<std::string> Warnings() const;

private:
  class PatternStream;

  const Model& Given;
  const Rule& Dynamics;
  OnlineSettings Settings;
  State First;
  std::vector<Vector> Patterns; ///< none for Gaussian inputs
  Matrix Mixing;                ///< turns independent Gaussians into patterns
};

}
