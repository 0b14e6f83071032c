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

namespace hebbian
{
class Model;
struct PathJob;
struct PathSettings;
}

class VTKHEBBIANFILTERS_EXPORT vtkHebbianTrajectories : public vtkHebbianModelSource
{
public:
  static vtkHebbianTrajectories* New();
  vtkTypeMacro(vtkHebbianTrajectories, vtkHebbianModelSource);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The flow field whose model and window to use; null for this source's own.
  /// ParaView calls the second form, with its property's port index.
  void SetModelConnection(vtkAlgorithmOutput* field) { this->SetInputConnection(0, field); }
  void SetModelConnection(int, vtkAlgorithmOutput* field) { this->SetModelConnection(field); }
  ///@}

  ///@{
  /// 0 for one Point, 1 for a Grid across the window.
  vtkSetMacro(StartType, int);
  vtkGetMacro(StartType, int);
  ///@}

  ///@{
  /// The weights at time zero.
  vtkSetVector3Macro(Start, double);
  vtkGetVector3Macro(Start, double);
  ///@}

  ///@{
  /// Starts per axis.
  vtkSetMacro(GridResolution, int);
  vtkGetMacro(GridResolution, int);
  ///@}

  ///@{
  /// Samples after the start.
  vtkSetMacro(NumberOfSteps, int);
  vtkGetMacro(NumberOfSteps, int);
  ///@}

  ///@{
  /// The time between samples.
  vtkSetMacro(TimeStep, double);
  vtkGetMacro(TimeStep, double);
  ///@}

  ///@{
  /// 0 Accurate, or 1 Euler.
  vtkSetMacro(Method, int);
  vtkGetMacro(Method, int);
  ///@}

  ///@{
  /// 0 Forward, 1 Backward or 2 Both.
  vtkSetMacro(Direction, int);
  vtkGetMacro(Direction, int);
  ///@}

  ///@{
  /// Judge the outcome at 0, the End of the path, or 1, its Limit.
  vtkSetMacro(OutcomeAt, int);
  vtkGetMacro(OutcomeAt, int);
  ///@}

  ///@{
  /// How near a stable point counts as there, as a share of the rule's scale.
  vtkSetMacro(OutcomeTolerance, double);
  vtkGetMacro(OutcomeTolerance, double);
  ///@}

  ///@{
  /// Cut an unbounded path where it first leaves the window.
  vtkSetMacro(StopAtWindow, bool);
  vtkGetMacro(StopAtWindow, bool);
  vtkBooleanMacro(StopAtWindow, bool);
  ///@}

  ///@{
  /// Offer the sample times as time steps, and draw paths up to the time asked for.
  vtkSetMacro(Animate, bool);
  vtkGetMacro(Animate, bool);
  vtkBooleanMacro(Animate, bool);
  ///@}

protected:
  vtkHebbianTrajectories();
  ~vtkHebbianTrajectories() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  void Describe(hebbian::Request& request) override;
  void Compute(hebbian::Request& request) override;

  /// Fills the outputs with the paths from the job's starts.
  void TracePaths(hebbian::Request& request, const hebbian::Model& model, hebbian::PathJob job);

private:
  vtkHebbianTrajectories(const vtkHebbianTrajectories&) = delete;
  void operator=(const vtkHebbianTrajectories&) = delete;

  hebbian::PathSettings GivenSettings() const;

  int StartType = 0;
  double Start[3] = { 0.4, 0.2, 0 };
  int GridResolution = 11;
  int NumberOfSteps = 100;
  double TimeStep = 0.1;
  int Method = 0;
  int Direction = 0;
  int OutcomeAt = 0;
  double OutcomeTolerance = 0.01;
  bool StopAtWindow = true;
  bool Animate = false;
};

#endif
