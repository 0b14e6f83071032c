#pragma once

#include "core/base/Executor.h"
#include "core/base/Settings.h"
#include "core/datasets/Output.h"

#include <any>
#include <memory>
#include <optional>

namespace hebbian
{

/// One pass of the pipeline: a job's settings, inputs and outputs, and the means to run it.
class Request : public Executor
{
public:
  Request(const hebbian_host& host, PeerSums& sums, const std::vector<Setting>& settings,
    int outputs, std::any& kept)
    : Executor(host, sums)
    , NumberOfOutputs(outputs)
    , Values(settings)
    , Kept(kept)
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

  void OfferTimes(const std::vector<double>& times) const
  {
    Require(
      this->Host.offer_times(this->Host.context, times.data(), static_cast<Index>(times.size())));
  }

  /// What make() gives. If `keeps`, that serves the next passes too, until a setting or an input
  /// changes, so that an animation is worked out once.
  template <class Make, class Result = std::invoke_result_t<Make>>
  std::shared_ptr<const Result> Remembered(bool keeps, const Make& make) const
  {
    if (const auto* kept = std::any_cast<std::shared_ptr<const Result>>(&this->Kept))
    {
      return *kept;
    }
    auto made = std::make_shared<const Result>(make());
    this->Kept = keeps ? made : std::any();
    return made;
  }

private:
  const std::vector<Setting>& Values;
  std::any& Kept;
};

}
