#include "vtkHebbianAlgorithm.h"

#include "capi/hebbian.h"
#include "detail/VtkHost.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <array>
#include <string_view>

namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

std::pair<int, hebbian_setting> FindSetting(hebbian_job* job, std::string_view name)
{
  hebbian_setting setting = {};
  int index = 0;
  while (hebbian_job_setting(job, index, &setting) && name != setting.name)
  {
    ++index;
  }
  return { index, setting };
}

std::vector<hebbian_port> PortsOf(const hebbian_job* job, bool areOutputs)
{
  std::vector<hebbian_port> ports;
  for (hebbian_port port = {};
       hebbian_job_port(job, areOutputs, static_cast<int>(ports.size()), &port);)
  {
    ports.push_back(port);
  }
  return ports;
}

}

vtkHebbianAlgorithm::vtkHebbianAlgorithm(const char* job)
  : Job(hebbian_job_new(job))
  , Memory(std::make_unique<hebbian::PassMemory>())
{
  this->SetNumberOfInputPorts(static_cast<int>(PortsOf(this->Job, false).size()));
  this->SetNumberOfOutputPorts(static_cast<int>(PortsOf(this->Job, true).size()));
}

vtkHebbianAlgorithm::~vtkHebbianAlgorithm()
{
  hebbian_job_delete(this->Job);
}

void vtkHebbianAlgorithm::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  hebbian_setting setting = {};
  for (int index = 0; hebbian_job_setting(this->Job, index, &setting); ++index)
  {
    os << indent << setting.name << ": " << setting.text;
    for (int k = 0; k < setting.count; ++k)
    {
      os << (k > 0 ? ", " : "") << setting.numbers[k];
    }
    os << "\n";
  }
}

void vtkHebbianAlgorithm::SetSetting(const char* name, const double* numbers, const char* text)
{
  if (hebbian_job_set(this->Job, FindSetting(this->Job, name).first, numbers, text))
  {
    this->Modified();
  }
}

void vtkHebbianAlgorithm::SetNumbers(const char* name, std::initializer_list<double> numbers)
{
  this->SetSetting(name, numbers.begin(), nullptr);
}

void vtkHebbianAlgorithm::GetNumbers(const char* name, std::initializer_list<double*> numbers)
{
  const double* next = this->NumbersOf(name);
  for (double* number : numbers)
  {
    *number = *next++;
  }
}

double* vtkHebbianAlgorithm::NumbersOf(const char* name)
{
  return FindSetting(this->Job, name).second.numbers;
}

const char* vtkHebbianAlgorithm::TextOf(const char* name)
{
  return FindSetting(this->Job, name).second.text;
}

int vtkHebbianAlgorithm::FillInputPortInformation(int port, vtkInformation* info)
{
  const hebbian_port declared = PortsOf(this->Job, false)[port];
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), declared.data_type);
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), declared.is_optional);
  return 1;
}

int vtkHebbianAlgorithm::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), PortsOf(this->Job, true)[port].data_type);
  return 1;
}

vtkTypeBool vtkHebbianAlgorithm::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const auto host = [&] { return hebbian::VtkHost(this, request, inputs, outputs, *this->Memory); };
  if (request->Has(Pipeline::REQUEST_INFORMATION()))
  {
    this->ResetInformation(inputs, outputs);
    hebbian_job_describe(this->Job, host().Services());
  }
  else if (request->Has(Pipeline::REQUEST_UPDATE_EXTENT()))
  {
    host().AskForInputs();
  }
  else if (request->Has(Pipeline::REQUEST_DATA()))
  {
    hebbian_job_run(this->Job, host().Services());
  }
  else
  {
    return this->Superclass::ProcessRequest(request, inputs, outputs);
  }
  // Returning 0 would add the executive's own error, and leave stale data downstream.
  return 1;
}

void vtkHebbianAlgorithm::ResetInformation(
  vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const std::vector<hebbian_port> ports = PortsOf(this->Job, true);
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port)
  {
    // The executive has copied the input's grid, which is not the output's.
    vtkInformation* info = outputs->GetInformationObject(port);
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
        vtkInformation* source = inputs[input]->GetInformationObject(0);
        if (source && source->Has(key))
        {
          info->CopyEntry(source, key);
        }
      }
    }
    if (std::string_view(ports[port].data_type) == "vtkImageData")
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
}
