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

namespace hebbian
{
class Model;
}

class VTKHEBBIANFILTERS_EXPORT vtkHebbianFlowField : public vtkHebbianModelSource
{
public:
  static vtkHebbianFlowField* New();
  vtkTypeMacro(vtkHebbianFlowField, vtkHebbianModelSource);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Points per axis.
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

protected:
  vtkHebbianFlowField();
  ~vtkHebbianFlowField() override = default;

  void Describe(hebbian::Request& request) override;
  void Compute(hebbian::Request& request) override;

  void AnnounceField(hebbian::Request& request, const hebbian::Model& model);

  /// Fills port 0. `otherBytes` is the size of any further output.
  void WriteField(hebbian::Request& request, const hebbian::Model& model, double otherBytes);

private:
  vtkHebbianFlowField(const vtkHebbianFlowField&) = delete;
  void operator=(const vtkHebbianFlowField&) = delete;

  int Resolution = 101;
};

#endif
