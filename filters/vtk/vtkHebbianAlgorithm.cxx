#include "vtkHebbianAlgorithm.h"

#include "detail/PeerSums.h"
#include "detail/Request.h"

#include <vtkDataObject.h>
#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkIntArray.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <array>
#include <cstring>
#include <exception>
#include <new>
#include <utility>

namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

// Marks an output that is empty for a reason already given, so that filters below add no error.
constexpr const char* FailureArray = "HebbianFailed";

}

vtkHebbianAlgorithm::vtkHebbianAlgorithm()
  : Sums(std::make_unique<hebbian::PeerSums>())
{
}

vtkHebbianAlgorithm::~vtkHebbianAlgorithm() = default;

void vtkHebbianAlgorithm::SetPorts(
  std::vector<const char*> inputTypes, std::vector<const char*> outputTypes)
{
  this->InputTypes = std::move(inputTypes);
  this->OutputTypes = std::move(outputTypes);
  this->SetNumberOfInputPorts(static_cast<int>(this->InputTypes.size()));
  this->SetNumberOfOutputPorts(static_cast<int>(this->OutputTypes.size()));
}

int vtkHebbianAlgorithm::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), this->InputTypes[port]);
  return 1;
}

int vtkHebbianAlgorithm::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), this->OutputTypes[port]);
  return 1;
}

vtkTypeBool vtkHebbianAlgorithm::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  hebbian::Request pass(this, request, inputs, outputs, *this->Sums);
  if (request->Has(Pipeline::REQUEST_INFORMATION()))
  {
    this->RequestInformation(pass);
  }
  else if (request->Has(Pipeline::REQUEST_UPDATE_EXTENT()))
  {
    this->RequestUpdateExtent(pass);
  }
  else if (request->Has(Pipeline::REQUEST_DATA()))
  {
    this->RequestData(pass);
  }
  else
  {
    return this->Superclass::ProcessRequest(request, inputs, outputs);
  }
  // Returning 0 would add the executive's own error, and leave stale data downstream.
  return 1;
}

void vtkHebbianAlgorithm::RequestInformation(hebbian::Request& request)
{
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port)
  {
    // The executive has copied the input's grid, which is not the output's.
    vtkInformation* info = request.OutputInformation(port);
    info->Remove(Pipeline::WHOLE_EXTENT());
    info->Remove(vtkDataObject::ORIGIN());
    info->Remove(vtkDataObject::SPACING());
    info->Remove(vtkDataObject::POINT_DATA_VECTOR());
    // It copies times from the first input only, and leaves old ones where there is none.
    for (vtkInformationDoubleVectorKey* key : { Pipeline::TIME_STEPS(), Pipeline::TIME_RANGE() })
    {
      info->Remove(key);
      for (int input = 0; input < this->GetNumberOfInputPorts(); ++input)
      {
        vtkInformation* source = request.InputInformation(input);
        if (source && source->Has(key))
        {
          info->CopyEntry(source, key);
        }
      }
    }
    if (std::strcmp(this->OutputTypes[port], "vtkImageData") == 0)
    {
      const std::array<int, 6> nothing = { 0, -1, 0, -1, 0, -1 };
      info->Set(Pipeline::WHOLE_EXTENT(), nothing.data(), 6);
      info->Set(vtkAlgorithm::CAN_PRODUCE_SUB_EXTENT(), 1);
    }
    else
    {
      info->Set(vtkAlgorithm::CAN_HANDLE_PIECE_REQUEST(), 1);
    }
  }
  try
  {
    this->Describe(request);
  }
  catch (const std::exception& error)
  {
    vtkDebugMacro(<< "Left for Compute() to report: " << error.what());
  }
}

void vtkHebbianAlgorithm::RequestUpdateExtent(hebbian::Request& request)
{
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port)
  {
    vtkInformation* info = request.InputInformation(port);
    if (!info)
    {
      continue;
    }
    if (info->Has(Pipeline::WHOLE_EXTENT()))
    {
      info->Set(Pipeline::UPDATE_EXTENT(), info->Get(Pipeline::WHOLE_EXTENT()), 6);
    }
    info->Set(Pipeline::EXACT_EXTENT(), 0);
    info->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
    if (this->ReadsWholeInput(port))
    {
      info->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
      info->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
    }
  }
}

void vtkHebbianAlgorithm::RequestData(hebbian::Request& request)
{
  if (this->SumsOverProcesses())
  {
    const double time =
      request.Input<vtkDataObject>(0)->GetInformation()->Get(vtkDataObject::DATA_TIME_STEP());
    this->Sums->Begin(request.Peers(), { this->PipelineTime(), request.NumberOfPieces(), time });
  }
  try
  {
    for (int port = 0; port < this->GetNumberOfInputPorts(); ++port)
    {
      vtkDataObject* input = request.Input<vtkDataObject>(port);
      if (input && input->GetFieldData()->HasArray(FailureArray))
      {
        throw hebbian::Interrupted();
      }
    }
    this->Compute(request);
    return;
  }
  catch (const hebbian::Interrupted&)
  {
    vtkDebugMacro(<< "Interrupted.");
  }
  catch (const std::bad_alloc&)
  {
    this->Report("Out of memory. Ask for a smaller output, or lower MemoryLimit to what this "
                 "machine has, so that such a request is refused with its size.");
  }
  catch (const std::exception& error)
  {
    this->Report(error.what());
  }
  this->Sums->AnnounceFailure();
  vtkNew<vtkIntArray> failure;
  failure->SetName(FailureArray);
  failure->InsertNextValue(1);
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port)
  {
    auto* output = request.Output<vtkDataObject>(port);
    output->Initialize();
    output->GetFieldData()->AddArray(failure);
  }
}

vtkMTimeType vtkHebbianAlgorithm::PipelineTime()
{
  return Pipeline::SafeDownCast(this->GetExecutive())->GetPipelineMTime();
}

void vtkHebbianAlgorithm::Report(const std::string& error)
{
  // An empty image never satisfies the executive, which asks again though nothing has changed.
  const vtkMTimeType changed = this->PipelineTime();
  if (changed != this->LastErrorTime || error != this->LastError)
  {
    vtkErrorMacro(<< error);
  }
  this->LastError = error;
  this->LastErrorTime = changed;
}
