/**
 * @class vtkHebbianTrajectoriesFromPoints
 * @brief The paths that the weights take from the points of a data set.
 *
 * Input 0 is a flow field and input 1 the starts, so the inherited properties of the model and of
 * the starts are not used.
 */
#ifndef vtkHebbianTrajectoriesFromPoints_h
#define vtkHebbianTrajectoriesFromPoints_h

#include "vtkHebbianTrajectories.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianTrajectoriesFromPoints : public vtkHebbianTrajectories
{
public:
  static vtkHebbianTrajectoriesFromPoints* New();
  vtkTypeMacro(vtkHebbianTrajectoriesFromPoints, vtkHebbianTrajectories);

  ///@{
  /// Any data set, or a composite of them. Each of its points starts a path.
  void SetStartsConnection(vtkAlgorithmOutput* starts) { this->SetInputConnection(1, starts); }
  void SetStartsData(vtkDataObject* starts) { this->SetInputDataObject(1, starts); }
  ///@}

protected:
  vtkHebbianTrajectoriesFromPoints()
    : vtkHebbianTrajectories("TrajectoriesFromPoints")
  {
  }
};

#endif
