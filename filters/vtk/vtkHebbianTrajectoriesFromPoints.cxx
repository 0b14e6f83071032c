#include "vtkHebbianTrajectoriesFromPoints.h"

#include "detail/FieldData.h"
#include "detail/PathData.h"
#include "detail/Request.h"

#include <vtkDataSet.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkHebbianTrajectoriesFromPoints);

vtkHebbianTrajectoriesFromPoints::vtkHebbianTrajectoriesFromPoints()
{
  this->SetPorts({ "vtkImageData", "vtkDataSet" }, { "vtkPolyData", "vtkPolyData", "vtkTable" });
}

void vtkHebbianTrajectoriesFromPoints::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  const Model model = ReadModel(request.Input<vtkDataObject>(0));
  auto* starts = request.Input<vtkDataSet>(1);
  PathJob job;
  job.Count = static_cast<double>(starts->GetNumberOfPoints());
  job.StartOf = [&](Index id)
  {
    Vector point;
    starts->GetPoint(id, point.data());
    return model.Start("Each coordinate of Starts", point.data());
  };
  job.Remedy = "NumberOfSteps or the number of points in Starts";
  // GetPoint() is thread safe only once it has been called.
  if (job.Count > 0)
  {
    job.StartOf(0);
  }
  this->TracePaths(request, model, job);
}
