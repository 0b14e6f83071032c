/**
 * @class vtkHebbianTrajectories
 * @brief The paths that the weights take from one start or a grid of starts.
 *
 * A flow field on the optional input replaces this source's own model. Port 0 has a polyline per
 * start, port 1 a vertex at each start and end, and port 2 the first path as a table.
 */
#ifndef vtkHebbianTrajectories_h
#define vtkHebbianTrajectories_h

#include "vtkHebbianModelSource.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianTrajectories : public vtkHebbianModelSource
{
public:
  static vtkHebbianTrajectories* New();
  vtkTypeMacro(vtkHebbianTrajectories, vtkHebbianModelSource);

  ///@{
  /// The flow field whose model and window to use; null for this source's own.
  /// ParaView calls the second form, with its property's port index.
  void SetModelConnection(vtkAlgorithmOutput* field) { this->SetInputConnection(0, field); }
  void SetModelConnection(int, vtkAlgorithmOutput* field) { this->SetModelConnection(field); }
  ///@}

  /// 0 for one Point, 1 for a Grid across the window.
  vtkHebbianNumberMacro(StartType, int);

  /// The weights at time zero.
  vtkHebbianVector3Macro(Start);

  /// Starts per axis.
  vtkHebbianNumberMacro(GridResolution, int);

  /// Samples after the start.
  vtkHebbianNumberMacro(NumberOfSteps, int);

  /// The time between samples.
  vtkHebbianNumberMacro(TimeStep, double);

  /// 0 Accurate, or 1 Euler.
  vtkHebbianNumberMacro(Method, int);

  /// 0 Forward, 1 Backward or 2 Both.
  vtkHebbianNumberMacro(Direction, int);

  /// Judge the outcome at 0, the End of the path, or 1, its Limit.
  vtkHebbianNumberMacro(OutcomeAt, int);

  /// How near a stable point counts as there, as a share of the rule's scale.
  vtkHebbianNumberMacro(OutcomeTolerance, double);

  /// Cut an unbounded path where it first leaves the window.
  vtkHebbianSwitchMacro(StopAtWindow);

  /// Offer the sample times as time steps, and draw paths up to the time asked for.
  vtkHebbianSwitchMacro(Animate);

protected:
  explicit vtkHebbianTrajectories(const char* job = "Trajectories")
    : vtkHebbianModelSource(job)
  {
  }
};

#endif
