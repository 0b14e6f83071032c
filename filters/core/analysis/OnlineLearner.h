#pragma once

#include "core/analysis/PathMaker.h"
#include "core/math/RowOrder.h"
#include "core/model/Model.h"

#include <string>
#include <vector>

namespace hebbian
{

#define HEBBIAN_ONLINE_TABLE(ROW)                                                                  \
  ROW(Reals<3>, Start, Unchecked, 0.4, 0.2, 0)                                                     \
  ROW(double, LearningRate, CheckPositive, 0.01)                                                   \
  ROW(int, NumberOfPresentations, CheckFrom<0>, 1000)                                              \
  ROW(int, NumberOfRuns, CheckFrom<1>, 1)                                                          \
  ROW(int, RandomSeed, Unchecked, 0)                                                               \
  ROW(int, Order, CheckOneOf<3>, RowOrder::Random)                                                 \
  ROW(int, SampleEvery, CheckFrom<1>, 1)

/// The properties of HebbianOnlineLearning, not yet checked.
struct OnlineSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_ONLINE_TABLE)
};

/// Applies a rule one pattern at a time. A run depends only on the seed and its own number.
class OnlineLearner
{
public:
  /// Throws InputError.
  OnlineLearner(const Model& model, const OnlineSettings& settings);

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

  const Model& Subject;
  const RuleEquation& Dynamics;
  OnlineSettings Settings;
  State First;
  const std::vector<Vector>& Patterns; ///< none for Gaussian inputs
  std::vector<double> Cumulative;      ///< frequencies, rising to the number of rows; none if equal
  Matrix Mixing;                       ///< turns independent Gaussians into patterns
};

}
