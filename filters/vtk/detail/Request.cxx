#include "Request.h"

#include "PeerSums.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkSMPTools.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <mutex>

namespace hebbian
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

// Many VTK builds default to the Sequential backend. Threads are borrowed for one loop, unless
// the user has named a backend.
void WithThreads(const std::function<void()>& loop)
{
  vtkSMPTools::Config config(vtk::detail::smp::vtkSMPToolsAPI::GetInstance());
  if (config.Backend != "Sequential" || std::getenv("VTK_SMP_BACKEND_IN_USE"))
  {
    loop();
    return;
  }
  config.Backend = "STDThread";
  vtkSMPTools::LocalScope(config, loop);
}

}

Request::Request(vtkAlgorithm* algorithm, vtkInformation* request, vtkInformationVector** inputs,
  vtkInformationVector* outputs, PeerSums& sums)
  : Algorithm(algorithm)
  , Sums(sums)
  , Inputs(inputs)
  , Outputs(outputs)
  , Port(std::max(0, request->Get(Pipeline::FROM_OUTPUT_PORT())))
{
}

vtkInformation* Request::InputInformation(int port) const
{
  return this->Inputs[port]->GetInformationObject(0);
}

vtkInformation* Request::OutputInformation(int port) const
{
  return this->Outputs->GetInformationObject(port);
}

int Request::Piece() const
{
  return this->OutputInformation(this->Port)->Get(Pipeline::UPDATE_PIECE_NUMBER());
}

int Request::NumberOfPieces() const
{
  return std::max(1, this->OutputInformation(this->Port)->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()));
}

std::optional<double> Request::Time() const
{
  vtkInformation* info = this->OutputInformation(this->Port);
  if (!info->Has(Pipeline::UPDATE_TIME_STEP()))
  {
    return std::nullopt;
  }
  return info->Get(Pipeline::UPDATE_TIME_STEP());
}

Range Request::Share(vtkIdType count) const
{
  const vtkIdType pieces = this->NumberOfPieces();
  const auto begin = [&](vtkIdType piece)
  { return std::min(count, piece * (count / pieces) + std::min(piece, count % pieces)); };
  return { begin(this->Piece()), begin(this->Piece() + 1) };
}

void Request::Warn(const std::string& message) const
{
  if (this->Piece() == 0 || !this->Peers())
  {
    this->WarnOfPiece(message);
  }
}

void Request::Warn(const std::vector<std::string>& messages) const
{
  for (const std::string& message : messages)
  {
    this->Warn(message);
  }
}

void Request::WarnOfPiece(const std::string& message) const
{
  vtkWarningWithObjectMacro(this->Algorithm, << message);
}

void Request::ForEach(vtkIdType count, const std::function<void(Range)>& work) const
{
  using Clock = std::chrono::steady_clock;
  const vtkIdType largestBlock = std::max<vtkIdType>(1, count / 16);
  std::atomic<vtkIdType> next{ 0 };
  std::exception_ptr failure;
  std::mutex failureMutex;
  Clock::time_point pause;

  const auto takeBlocks = [&](vtkIdType, vtkIdType)
  {
    try
    {
      // Blocks grow until they take a while, so cheap items share their set-up and dear ones do
      // not keep a thread from its pause.
      vtkIdType block = 1;
      Clock::time_point now = Clock::now();
      do
      {
        const vtkIdType begin = next.fetch_add(block);
        if (begin >= count)
        {
          return;
        }
        work({ begin, std::min(count, begin + block) });
        const auto taken = Clock::now() - now;
        now += taken;
        block = taken < std::chrono::microseconds(250) ? std::min(2 * block, largestBlock)
                                                       : (block + 1) / 2;
      } while (now < pause);
    }
    catch (...)
    {
      const std::lock_guard<std::mutex> lock(failureMutex);
      failure = failure ? failure : std::current_exception();
      next = count;
    }
  };

  // Observers of progress expect the calling thread, so the workers pause for it now and then.
  while (next < count)
  {
    this->Algorithm->UpdateProgress(static_cast<double>(next) / static_cast<double>(count));
    if (this->Algorithm->CheckAbort())
    {
      throw Interrupted();
    }
    pause = Clock::now() + std::chrono::milliseconds(100);
    WithThreads(
      [&]
      {
        const vtkIdType workers = vtkSMPTools::GetEstimatedNumberOfThreads();
        vtkSMPTools::For(0, std::min(workers, count), 1, takeBlocks);
      });
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}

void Request::ForEachOne(vtkIdType count, const std::function<void(vtkIdType)>& work) const
{
  this->ForEach(count,
    [&](Range block)
    {
      for (vtkIdType k = block.Begin; k < block.End; ++k)
      {
        work(k);
      }
    });
}

vtkMultiProcessController* Request::Peers() const
{
  vtkMultiProcessController* controller = vtkMultiProcessController::GetGlobalController();
  const bool onePieceEach = controller && this->NumberOfPieces() > 1 &&
    controller->GetNumberOfProcesses() == this->NumberOfPieces();
  return onePieceEach ? controller : nullptr;
}

void Request::SumOverProcesses(double* values, vtkIdType count)
{
  if (!this->Sums.Sum(values, count))
  {
    throw Interrupted();
  }
}

}
