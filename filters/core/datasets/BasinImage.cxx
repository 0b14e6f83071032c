#include "core/datasets/BasinImage.h"

#include "core/math/Scattered.h"

#include <mutex>
#include <stdexcept>

namespace hebbian
{

Eigen::MatrixXd WriteBasinImage(const Request& request, const ImagePiece& piece, Index layers,
  int highest, const RowFiller& fillRow, bool scatters)
{
  const Extent extent = piece.RequestedAndOwned();
  const Extent owned = piece.Owned();
  int* outcomes = piece.Shape(extent).Allocate<int>(
    { HEBBIAN_POINT_DATA, "HebbianOutcome", HEBBIAN_SCALARS }, extent.Size());
  Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(highest + 1, layers);
  std::mutex countsMutex;
  const Scattered order(extent.Rows());

  request.ForEach(extent.Rows(),
    [&](Range rows)
    {
      BorderTrail trail;
      std::vector<std::pair<int, Index>> stretches;
      for (Index turn = rows.Begin; turn < rows.End; ++turn)
      {
        const Index row = scatters ? order[turn] : turn;
        const Index j = extent.RowY(row);
        const Index k = extent.RowZ(row);
        int* values = outcomes + row * extent.Length(0);
        fillRow(extent.First(0), extent.Last(0), j, k, values, trail);
        if (owned.IsEmpty() || !owned.Has(1, j) || !owned.Has(2, k))
        {
          continue;
        }
        stretches.clear();
        const int* from = values + (owned.First(0) - extent.First(0));
        for (const int* end = from + owned.Length(0); from < end;)
        {
          const int* to = std::find_if(from, end, [&](int outcome) { return outcome != *from; });
          stretches.emplace_back(*from, to - from);
          from = to;
        }
        const std::lock_guard<std::mutex> lock(countsMutex);
        for (const auto& [outcome, length] : stretches)
        {
          if (outcome > highest)
          {
            throw std::logic_error("A start led to an outcome that the rule does not list.");
          }
          counts(outcome, k) += static_cast<double>(length);
        }
      }
    });
  request.SumOverProcesses(counts.data(), counts.size());
  return counts;
}

}
