#pragma once

#include "core/base/Executor.h"
#include "core/base/Settings.h"
#include "core/datasets/Output.h"

#include <optional>

namespace hebbian
{

/// One pass of the pipeline: a job's settings, inputs and outputs, and the means to run it.
class Request : public Executor
{
public:
  Request(
    const hebbian_host& host, PeerSums& sums, const std::vector<Setting>& settings, int outputs)
    : Executor(host, sums)
    , NumberOfOutputs(outputs)
    , Values(settings)
  {
  }

  const int NumberOfOutputs;

  /// Not yet checked.
  template <class Struct>
  Struct Settings() const
  {
    return FilledFrom<Struct>(this->Values);
  }

  Output Port(int port) const { return { this->Host, port }; }

  std::optional<double> Time() const
  {
    return this->Host.has_time ? std::optional(this->Host.time) : std::nullopt;
  }

private:
  const std::vector<Setting>& Values;
};

}
