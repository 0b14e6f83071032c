#include "core/analysis/Ensemble.h"

namespace hebbian
{

Ensemble EnsembleOf(const Executor& executor, const Polylines& runs, Index samples)
{
  // For each sample, the sum over runs of term(sample, weights), then the number of those runs.
  const auto sumOverRuns = [&](const auto& term)
  {
    Eigen::Matrix4Xd sums = Eigen::Matrix4Xd::Zero(4, samples);
    for (Index run = 0; run < runs.Count; ++run)
    {
      const Index first = runs.Offsets[run];
      // A run of one sample repeats it, to make a line.
      const Index size = runs.Times[first + 1] > 0 ? runs.Offsets[run + 1] - first : 1;
      for (Index sample = 0; sample < size; ++sample)
      {
        sums.col(sample).head<3>() += term(sample, Vector::Map(runs.Points + 3 * (first + sample)));
        sums(3, sample) += 1;
      }
    }
    executor.SumOverProcesses(sums.data(), sums.size());
    return sums;
  };

  const Eigen::Matrix4Xd sums = sumOverRuns([](Index, const Vector& w) { return w; });
  const Index reached = (sums.row(3).array() > 0).count();
  Ensemble ensemble;
  ensemble.Means =
    sums.topLeftCorner(3, reached).array().rowwise() / sums.row(3).head(reached).array();
  // The squares of runaway weights would overflow long before the weights do.
  const auto unit = [&](Index sample)
  { return std::max(1.0, Largest(ensemble.Means.col(sample))); };
  const Eigen::Matrix4Xd squares = sumOverRuns([&](Index sample, const Vector& w) -> Vector
    { return ((w - ensemble.Means.col(sample)) / unit(sample)).cwiseAbs2(); });
  ensemble.Deviations.resize(3, reached);
  for (Index k = 0; k < reached; ++k)
  {
    ensemble.Deviations.col(k) =
      unit(k) * (squares.col(k).head<3>() / std::max(1.0, squares(3, k) - 1)).cwiseSqrt();
  }
  return ensemble;
}

}
