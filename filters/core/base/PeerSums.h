#pragma once

#include "core/base/Host.h"

#include <cstdint>
#include <string>
#include <vector>

namespace hebbian
{

/// Sums over the processes that share one job.
///
/// Before each sum, and at the end, they all learn whether any has failed, so none waits for ever.
/// Every process runs a new job. But a pipeline may run it again on some of them alone, where an
/// image piece lacks the extent now asked for. Those are given the first run's sums.
class PeerSums
{
public:
  /// Call before each run, with a text that tells one job from another.
  void Begin(const hebbian_host& host, const std::string& job);

  /// Throws Interrupted if the job failed on some process.
  void Sum(hebbian_type type, void* values, std::int64_t count);

  /// Returns whether the job succeeded on every process.
  bool End(bool succeeded);

private:
  bool Agree(bool succeeded);

  const hebbian_host* Peers = nullptr; ///< null where this process works alone
  std::string LastJob;
  bool HasEnded = false;
  bool AllSucceeded = true;
  std::vector<std::vector<char>> Totals;
  std::size_t Next = 0;
};

}
