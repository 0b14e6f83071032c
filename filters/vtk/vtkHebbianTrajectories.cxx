#include "vtkHebbianTrajectories.h"

#include "core/Checks.h"
#include "core/Error.h"
#include "detail/FieldData.h"
#include "detail/PathData.h"
#include "detail/Request.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkHebbianTrajectories);

vtkHebbianTrajectories::vtkHebbianTrajectories()
{
  this->SetPorts({ "vtkImageData" }, { "vtkPolyData", "vtkPolyData", "vtkTable" });
}

void vtkHebbianTrajectories::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "StartType: " << this->StartType << "\n";
  os << indent << "Start: " << hebbian::Listed(this->Start) << "\n";
  os << indent << "GridResolution: " << this->GridResolution << "\n";
  os << indent << "NumberOfSteps: " << this->NumberOfSteps << "\n";
  os << indent << "TimeStep: " << this->TimeStep << "\n";
  os << indent << "Method: " << this->Method << "\n";
  os << indent << "Direction: " << this->Direction << "\n";
  os << indent << "OutcomeAt: " << this->OutcomeAt << "\n";
  os << indent << "OutcomeTolerance: " << this->OutcomeTolerance << "\n";
  os << indent << "StopAtWindow: " << this->StopAtWindow << "\n";
  os << indent << "Animate: " << this->Animate << "\n";
}

int vtkHebbianTrajectories::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), this->GetNumberOfInputPorts() == 1);
  return this->Superclass::FillInputPortInformation(port, info);
}

hebbian::PathSettings vtkHebbianTrajectories::GivenSettings() const
{
  return { this->NumberOfSteps, this->TimeStep, this->Method, this->Direction, this->OutcomeAt,
    this->OutcomeTolerance, this->StopAtWindow };
}

void vtkHebbianTrajectories::Describe(hebbian::Request& request)
{
  if (!this->Animate)
  {
    return;
  }
  // More steps than this would only slow the timeline down. Any time can still be asked for.
  constexpr hebbian::Index mostTimeSteps = 100000;
  const std::vector<double> times =
    hebbian::PathMaker::SampleTimes(this->GivenSettings(), mostTimeSteps);
  const std::array<double, 2> range = { times.front(), times.back() };
  for (int port = 0; port < request.NumberOfOutputs(); ++port)
  {
    vtkInformation* info = request.OutputInformation(port);
    info->Set(
      vtkStreamingDemandDrivenPipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    info->Set(vtkStreamingDemandDrivenPipeline::TIME_RANGE(), range.data(), 2);
  }
}

void vtkHebbianTrajectories::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  auto* field = request.Input<vtkDataObject>(0);
  const Model model = field ? ReadModel(field, "Model") : Model(this->GivenParameters());
  CheckChoice("StartType", this->StartType, 0, 1);
  PathJob job;
  if (this->StartType == 0)
  {
    job.Count = 1;
    job.StartOf = [start = model.Start("Start", this->Start)](Index) { return start; };
    job.Remedy = "NumberOfSteps";
  }
  else
  {
    CheckAtLeast("GridResolution", this->GridResolution, 1);
    const Grid grid = model.GridOf(this->GridResolution);
    job.Count = grid.Size();
    job.StartOf = [grid](Index id) { return grid.Point(id); };
    job.Remedy = "GridResolution or NumberOfSteps";
  }
  this->TracePaths(request, model, job);
  if (!field)
  {
    request.Warn(model.Warnings());
  }
}

void vtkHebbianTrajectories::TracePaths(
  hebbian::Request& request, const hebbian::Model& model, hebbian::PathJob job)
{
  using namespace hebbian;
  const PathMaker maker(
    model, this->GivenSettings(), this->Animate ? request.Time() : std::nullopt);
  job.UsualSize = maker.UsualSize();
  job.LeastWork = static_cast<double>(job.UsualSize);
  job.IdName = "StartId";
  job.Make = [&](Index id, const PathBuffer& buffer)
  { return maker.Make(job.StartOf(id), buffer); };
  job.Advice =
    maker.Warnings(job.Count > 0 ? job.StartOf(static_cast<Index>(std::min(job.Count, 1e15)) - 1)
                                 : Vector::Zero());
  WritePaths(request, model, job);
}
