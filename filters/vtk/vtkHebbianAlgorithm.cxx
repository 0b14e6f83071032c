#include "vtkHebbianAlgorithm.h"

#include "detail/Request.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <array>
#include <cstring>
#include <exception>
#include <new>
#include <utility>

using Pipeline = vtkStreamingDemandDrivenPipeline;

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
  hebbian::Request pass(this, request, inputs, outputs);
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
  try
  {
    this->Compute(request);
    return;
  }
  catch (const hebbian::Interrupted&)
  {
    vtkDebugMacro(<< "Interrupted.");
  }
  catch (const std::bad_alloc&)
  {
    vtkErrorMacro(<< "Out of memory. Ask for a smaller output, or lower MemoryLimit to what this "
                     "machine has, so that such a request is refused with its size.");
  }
  catch (const std::exception& error)
  {
    vtkErrorMacro(<< error.what());
  }
  if (this->SumsOverProcesses())
  {
    request.AnnounceFailure();
  }
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port)
  {
    request.Output<vtkDataObject>(port)->Initialize();
  }
}
