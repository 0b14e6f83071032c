#include "core/jobs/Runner.h"

#include "core/base/CheckedHost.h"
#include "core/datasets/FieldData.h"

#include <iomanip>
#include <utility>

namespace hebbian
{
namespace
{

// Marks an output that is empty for a reason already given, so that filters below add no error.
constexpr const char* FailureArray = "HebbianFailed";
// That reason, for a view to show.
constexpr const char* ErrorArray = "HebbianError";

}

Request Runner::RequestOf(const hebbian_host& host, PeerSums& sums)
{
  return { host, sums, this->Settings, static_cast<int>(this->Definition.Outputs.size()),
    this->Kept };
}

void Runner::Describe(const hebbian_host& given)
{
  const hebbian_host host = CheckedHost(given);
  // A pipeline describes each block of a group just before it runs the job on it.
  this->Kept.reset();
  this->Sums = {};
  if (!this->Definition.Describe)
  {
    return;
  }
  PeerSums sums;
  if (this->Definition.IsDescribedCollectively)
  {
    sums.Begin(host, this->Definition.Name);
  }
  try
  {
    this->Definition.Describe(this->RequestOf(host, sums));
    sums.End(true);
  }
  catch (const std::exception&)
  {
    // The run will meet the same error, and report it.
    sums.End(false);
  }
}

void Runner::Compute(const Request& request)
{
  std::string job = Text(request.Host.stamp, " ", request.NumberOfPieces());
  bool hasFailedInput = false;
  this->Errors.clear();
  for (int port = 0; port < static_cast<int>(this->Definition.Inputs.size()); ++port)
  {
    if (const Input input = { request, port }; input.IsConnected())
    {
      if (input.FieldData(FailureArray))
      {
        hasFailedInput = true;
        this->Errors = input.FieldTexts(ErrorArray).value_or(this->Errors);
      }
      job += Text(" ", std::setprecision(17), request.Host.inputs[port].time);
    }
  }
  if (std::exchange(this->LastJob, job) != job)
  {
    this->Kept.reset();
  }
  if (this->Definition.IsCollective)
  {
    this->Sums.Begin(request.Host, job);
  }
  if (hasFailedInput)
  {
    throw Interrupted();
  }
  // As one item, so that HeedAbort() works between the job's own loops too.
  request.ForEachOne(1, [&](Index) { this->Definition.Compute(request); });
}

void Runner::Run(const hebbian_host& given)
{
  const hebbian_host host = CheckedHost(given);
  const Request request = this->RequestOf(host, this->Sums);
  bool succeeded = false;
  try
  {
    this->Compute(request);
    succeeded = true;
  }
  catch (const Interrupted&)
  {
    // The cause has been reported where it arose.
  }
  catch (const std::bad_alloc&)
  {
    this->Report(host,
      "Out of memory. Ask for a smaller output, or lower MemoryLimit to what this machine has, so "
      "that such a request is refused with its size.");
  }
  catch (const std::exception& error)
  {
    this->Report(host, error.what());
  }
  if (this->Sums.End(succeeded))
  {
    return;
  }
  // All are emptied first: the host may have no memory to give, and their arrays are half filled.
  for (int port = 0; port < request.NumberOfOutputs; ++port)
  {
    request.Port(port).Clear();
  }
  for (int port = 0; port < request.NumberOfOutputs; ++port)
  {
    request.Port(port).Put<int>({ HEBBIAN_FIELD_DATA, FailureArray }, { 1 });
    if (!this->Errors.empty())
    {
      request.Port(port).PutTexts({ HEBBIAN_FIELD_DATA, ErrorArray }, this->Errors);
    }
  }
}

void Runner::Report(const hebbian_host& host, const std::string& error)
{
  // An empty image never satisfies a pipeline, which asks again though nothing has changed.
  if (host.stamp != this->LastErrorStamp || error != this->LastError)
  {
    host.report(host.context, HEBBIAN_ERROR, error.c_str());
  }
  this->LastError = error;
  this->Errors = { error };
  this->LastErrorStamp = host.stamp;
}

}
