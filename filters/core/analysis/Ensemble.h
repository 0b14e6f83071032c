#pragma once

#include "core/analysis/PathMaker.h"
#include "core/base/Executor.h"

namespace hebbian
{

/// The mean and standard deviation of the weights, a column for each sample that some run reached.
struct Ensemble
{
  Eigen::Matrix3Xd Means;
  Eigen::Matrix3Xd Deviations;

  /// The size of a sample's row of results, with the sums behind it.
  static constexpr double BytesPerSample = 300;
};

/// Over the runs on every process. A run that ended early counts for as long as it lasted.
Ensemble EnsembleOf(const Executor& executor, const Polylines& runs, Index samples);

}
