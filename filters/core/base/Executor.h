#pragma once

#include "core/base/PeerSums.h"
#include "core/base/Weights.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hebbian
{

/// The half-open range of indices [Begin, End).
struct Range
{
  Index Begin = 0;
  Index End = 0;

  Index Size() const { return this->End - this->Begin; }
};

/// Throws unless a call to the host succeeded.
void Require(int succeeded);

/// The threads and processes that share one run, and its line to the user.
class Executor
{
public:
  Executor(const hebbian_host& host, PeerSums& sums)
    : Host(host)
    , Sums(sums)
  {
  }

  const hebbian_host& Host;

  int Piece() const { return this->Host.piece; }
  int NumberOfPieces() const { return this->Host.pieces; }
  bool HasPeers() const { return this->Host.has_peers != 0; }

  /// This piece's block of `count` items. Piece 0 has the first item and the largest block.
  Range Share(Index count) const;
  /// The same for items that every piece needs, so a piece with no peers has them all.
  Range ShareAmongPeers(Index count) const
  {
    return this->HasPeers() ? this->Share(count) : Range{ 0, count };
  }

  /// Warns of something that every piece finds, so only the first says it.
  void Warn(const std::vector<std::string>& messages) const;
  void WarnOfPiece(const std::string& message) const;
  /// Tells the user what was chosen for them, with no alarm, and once only while it stays the same.
  /// A job that ever does so calls this once in every run, with no text if it has nothing to say.
  void Tell(const std::string& note) const;

  /// The same executor, for a stage that takes the progress bar from one share to another.
  Executor Stage(double from, double to) const;
  /// Throws Interrupted if the user has aborted.
  void Progress(double share) const;

  /// Runs `work` over blocks of [0, count) on all threads, with progress and abort checks.
  /// The first exception that `work` throws is thrown again here.
  void ForEach(Index count, const std::function<void(Range)>& work) const;
  void ForEachOne(Index count, const std::function<void(Index)>& work) const;

  ///@{
  /// Every process must make these calls in the same order, and the job must be collective.
  void SumOverProcesses(double* values, Index count) const;
  /// Each process's bytes, in order of piece; this one's alone if it has no peers.
  std::vector<std::string> Gather(std::string_view bytes) const;
  ///@}

private:
  PeerSums& Sums;
  double StageStart = 0;
  double StageLength = 1;
};

}
