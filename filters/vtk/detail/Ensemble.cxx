#include "Ensemble.h"

#include "Arrays.h"
#include "Request.h"
#include "core/Error.h"
#include "core/analysis/OnlineLearner.h"

#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

namespace hebbian
{
namespace
{

// For each sample, the sum over runs of term(sample, weights), then the number of those runs.
template <class Term>
Eigen::Matrix4Xd SumOverRuns(
  Request& request, const OnlineLearner& learner, vtkPolyData* runs, const Term& term)
{
  const double* points = vtkDoubleArray::SafeDownCast(runs->GetPoints()->GetData())->GetPointer(0);
  auto* times = vtkDoubleArray::SafeDownCast(runs->GetPointData()->GetArray("Time"));
  Eigen::Matrix4Xd sums = Eigen::Matrix4Xd::Zero(4, learner.Samples());
  Index first = 0;
  for (vtkIdType run = 0; run < runs->GetNumberOfLines(); ++run)
  {
    const Index size = runs->GetLines()->GetCellSize(run);
    // A run of one sample repeats it, to make a line.
    const Index samples = times->GetValue(first + 1) > 0 ? size : 1;
    for (Index sample = 0; sample < samples; ++sample)
    {
      sums.col(sample).head<3>() += term(sample, Vector::Map(points + 3 * (first + sample)));
      sums(3, sample) += 1;
    }
    first += size;
  }
  request.SumOverProcesses(sums.data(), sums.size());
  return sums;
}

}

void WriteEnsemble(
  Request& request, const OnlineLearner& learner, int inputs, vtkPolyData* runs, vtkTable* table)
{
  Eigen::Matrix4Xd means =
    SumOverRuns(request, learner, runs, [](Index, const Vector& w) { return w; });
  means.topRows<3>().array().rowwise() /= means.row(3).array().max(1);
  // The squares of runaway weights would overflow long before the weights do.
  const auto unit = [&](Index sample)
  { return std::max(1.0, Largest(means.col(sample).head<3>())); };
  const Eigen::Matrix4Xd squares = SumOverRuns(request, learner, runs,
    [&](Index sample, const Vector& w) -> Vector
    { return ((w - means.col(sample).head<3>()) / unit(sample)).cwiseAbs2(); });
  if (request.Piece() > 0)
  {
    return;
  }

  const std::vector<Vector> averaged = learner.AveragedPath();
  const Index rows = std::min<Index>((means.row(3).array() > 0).count(), averaged.size());
  AddColumn(table, "Time", rows, [&](Index k) { return learner.TimeOf(k); });
  for (int i = 0; i < inputs; ++i)
  {
    AddColumn(table, Text("w", i + 1, "_mean"), rows, [&](Index k) { return means(i, k); });
    AddColumn(table, Text("w", i + 1, "_sd"), rows,
      [&](Index k)
      { return unit(k) * std::sqrt(squares(i, k) / std::max(1.0, squares(3, k) - 1)); });
    AddColumn(table, Text("w", i + 1, "_averaged"), rows, [&](Index k) { return averaged[k][i]; });
  }
}

}
