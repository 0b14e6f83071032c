#include "vtkHebbianTrajectoriesFromPoints.h"

#include "detail/FieldData.h"
#include "detail/PathData.h"
#include "detail/Request.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkHebbianTrajectoriesFromPoints);

vtkHebbianTrajectoriesFromPoints::vtkHebbianTrajectoriesFromPoints()
{
  this->SetPorts({ "vtkImageData", "vtkDataObject" }, { "vtkPolyData", "vtkPolyData", "vtkTable" });
}

void vtkHebbianTrajectoriesFromPoints::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  const Model model = ReadModel(request.Input<vtkDataObject>(0));
  const std::vector<vtkDataSet*> blocks =
    vtkCompositeDataSet::GetDataSets<vtkDataSet>(request.Input<vtkDataObject>(1));
  std::vector<Index> firstIds = { 0 };
  for (vtkDataSet* block : blocks)
  {
    firstIds.push_back(firstIds.back() + block->GetNumberOfPoints());
    // GetPoint() is thread safe only once it has been called.
    if (block->GetNumberOfPoints() > 0)
    {
      block->GetPoint(0);
    }
  }

  PathJob job;
  job.Count = static_cast<double>(firstIds.back());
  job.StartOf = [&](Index id)
  {
    const auto first = std::upper_bound(firstIds.begin(), firstIds.end(), id) - 1;
    Vector point;
    blocks[first - firstIds.begin()]->GetPoint(id - *first, point.data());
    return model.Start("Each coordinate of Starts", point.data());
  };
  job.Remedy = "NumberOfSteps or the number of points in Starts";
  this->TracePaths(request, model, job);
}
