#include "vtkHebbianCortex.h"
#include "vtkHebbianFlowField.h"
#include "vtkHebbianImagePatches.h"
#include "vtkHebbianNetwork.h"
#include "vtkHebbianStabilityMap.h"

#include <vtkDataArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkTable.h>

#include <gtest/gtest.h>

namespace hebbian::pipeline
{
namespace
{

vtkDataArray* PointArray(vtkAlgorithm* algorithm, const char* name)
{
  algorithm->Update();
  return vtkImageData::SafeDownCast(algorithm->GetOutputDataObject(0))
    ->GetPointData()
    ->GetArray(name);
}

// Every patch of alternating columns is ±(1, −1, 1, −1), once its mean is removed.
TEST(NetworkPipeline, OjaLearnsTheOnlyPatternInAnImage)
{
  vtkNew<vtkImageData> bars;
  bars->SetDimensions(6, 3, 1);
  bars->AllocateScalars(VTK_UNSIGNED_CHAR, 1);
  for (vtkIdType id = 0; id < bars->GetNumberOfPoints(); ++id)
  {
    bars->GetPointData()->GetScalars()->SetComponent(id, 0, id % 2 == 0 ? 2 : 0);
  }
  vtkNew<vtkHebbianImagePatches> patches;
  patches->SetInputDataObject(bars);
  patches->SetPatchSize(2);
  patches->SetNumberOfPatches(50);
  vtkNew<vtkHebbianNetwork> network;
  network->SetInputConnection(patches->GetOutputPort());
  for (const double weight : { 0.3, 0.0, 0.1, 0.2 })
  {
    network->AddToStart(weight);
  }
  for (const int learning : { 0, 1 })
  {
    network->SetLearning(learning);
    network->Update();
    auto* weights = vtkTable::SafeDownCast(network->GetOutputDataObject(1));
    ASSERT_EQ(weights->GetNumberOfRows(), 4);
    for (vtkIdType row = 0; row < 4; ++row)
    {
      EXPECT_NEAR(weights->GetValueByName(row, "Neuron1").ToDouble(), row % 2 ? -0.5 : 0.5, 1e-4);
    }
  }
}

TEST(NetworkPipeline, ARingHasCellsOfBothEyes)
{
  vtkNew<vtkHebbianFlowField> cell;
  cell->SetRule(3);
  cell->SetCorrelation(0.4);
  vtkNew<vtkHebbianCortex> cortex;
  cortex->SetInputConnection(cell->GetOutputPort());
  cortex->SetSize(70, 1);
  const double* range = PointArray(cortex, "Dominance")->GetRange();
  EXPECT_NEAR(range[0], -1, 0.01);
  EXPECT_NEAR(range[1], 1, 0.01);
}

TEST(StabilityMapPipeline, BcmIsStableBelowItsHopfCurve)
{
  vtkNew<vtkHebbianFlowField> field;
  field->SetRule(5);
  vtkNew<vtkHebbianStabilityMap> map;
  map->SetInputConnection(field->GetOutputPort());
  map->SetXRange(-0.3, 0.3);
  map->SetYParameter(2);
  map->SetYRange(0.4, 0.6);
  map->SetResolution(2);
  vtkDataArray* counts = PointArray(map, "StablePoints");
  for (vtkIdType id = 0; id < 4; ++id)
  {
    EXPECT_EQ(counts->GetComponent(id, 0), id < 2 ? 2 : 0);
  }
}

}
}
