#pragma once

#include "core/base/Budget.h"
#include "core/base/Executor.h"

namespace hebbian
{

/// The mean of (u − centre)(u − centre)ᵀ over the rows u of equally long columns. It has the same
/// bits on any number of threads and processes, all of which must call this.
Eigen::MatrixXd CorrelationsAbout(const Eigen::VectorXd& centre,
  const std::vector<const double*>& columns, Index rows, const Executor& executor, Budget& budget);

}
