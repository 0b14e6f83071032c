#pragma once

#include <vtkType.h>

#include <cstddef>
#include <optional>
#include <tuple>
#include <vector>

class vtkMultiProcessController;

namespace hebbian
{

/// Sums over the processes that share one algorithm's work.
///
/// Every process runs a new job. But the executive may run it again on some of them alone, where
/// an image piece lacks the extent now asked for. Those are given the first run's sums, since
/// waiting for the others would never end.
class PeerSums
{
public:
  /// The pipeline's modification time, the number of pieces, and the input's time.
  using Job = std::tuple<vtkMTimeType, int, double>;

  /// Call before each run. `peers` is null where this process works alone.
  void Begin(vtkMultiProcessController* peers, const Job& job);

  /// Returns false if the job failed on some process.
  bool Sum(double* values, vtkIdType count);

  /// Releases processes that are waiting for this one in Sum().
  void AnnounceFailure() { this->Agree(false); }

private:
  bool Agree(bool succeeded);

  vtkMultiProcessController* Peers = nullptr;
  Job LastJob;
  std::optional<bool> AllSucceeded;
  std::vector<std::vector<double>> Totals;
  std::size_t Next = 0;
};

}
