/**
 * @class vtkHebbianFlowField
 * @brief The flow of a learning rule on a grid of weights.
 *
 * The image has the point arrays Flow, Speed and OutputVariance. Its field data carries the model,
 * from which the other Hebbian filters compute.
 */
#ifndef vtkHebbianFlowField_h
#define vtkHebbianFlowField_h

#include "vtkHebbianModelSource.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianFlowField : public vtkHebbianModelSource
{
public:
  static vtkHebbianFlowField* New();
  vtkTypeMacro(vtkHebbianFlowField, vtkHebbianModelSource);

  /// Points per axis.
  vtkHebbianNumberMacro(Resolution, int);

protected:
  explicit vtkHebbianFlowField(const char* job = "FlowField")
    : vtkHebbianModelSource(job)
  {
  }
};

#endif
