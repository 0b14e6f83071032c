#include "vtkHebbianOnlineLearning.h"

#include "core/Error.h"
#include "core/analysis/OnlineLearner.h"
#include "detail/Ensemble.h"
#include "detail/FieldData.h"
#include "detail/PathData.h"
#include "detail/Request.h"

#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

vtkStandardNewMacro(vtkHebbianOnlineLearning);

vtkHebbianOnlineLearning::vtkHebbianOnlineLearning()
{
  this->SetPorts({ "vtkImageData" }, { "vtkPolyData", "vtkPolyData", "vtkTable", "vtkTable" });
}

void vtkHebbianOnlineLearning::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Start: " << hebbian::Listed(this->Start) << "\n";
  os << indent << "LearningRate: " << this->LearningRate << "\n";
  os << indent << "NumberOfPresentations: " << this->NumberOfPresentations << "\n";
  os << indent << "NumberOfRuns: " << this->NumberOfRuns << "\n";
  os << indent << "RandomSeed: " << this->RandomSeed << "\n";
  os << indent << "Order: " << this->Order << "\n";
  os << indent << "SampleEvery: " << this->SampleEvery << "\n";
}

void vtkHebbianOnlineLearning::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  auto* field = request.Input<vtkDataObject>(0);
  const Model model = ReadModel(field);
  vtkDoubleArray* table = ReadPatterns(field, model);
  if (model.IsFromTable() && !table)
  {
    throw InputError("Input has a model made from a table, but not the table's rows (",
      PatternsArray, "). Apply this filter to the Hebbian Flow Field From Patterns itself.");
  }
  const OnlineSettings settings = { { this->Start[0], this->Start[1], this->Start[2] },
    this->LearningRate, this->NumberOfPresentations, this->NumberOfRuns, this->RandomSeed,
    this->Order, this->SampleEvery };
  const OnlineLearner learner(model, settings, table ? table->GetPointer(0) : nullptr,
    table ? table->GetNumberOfTuples() : 0);

  PathJob job;
  job.Count = this->NumberOfRuns;
  job.UsualSize = std::max<Index>(2, learner.Samples());
  job.LeastWork = learner.Work();
  job.IsCostKnown = true;
  job.IdName = "RunId";
  job.Remedy = "NumberOfRuns or NumberOfPresentations (a larger SampleEvery saves memory)";
  job.StartOf = [start = model.Start("Start", this->Start)](Index) { return start; };
  job.Make = [&](Index run, const PathBuffer& buffer) { return learner.Run(run, buffer); };
  job.Advice = learner.Warnings();
  WritePaths(request, model, job, BytesPerEnsembleRow * static_cast<double>(learner.Samples()));
  WriteEnsemble(
    request, learner, model.Inputs(), request.Output<vtkPolyData>(0), request.Output<vtkTable>(3));
}
