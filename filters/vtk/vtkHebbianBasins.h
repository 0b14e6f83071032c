/**
 * @class vtkHebbianBasins
 * @brief Where learning leads from each point of the window.
 *
 * The input is a flow field. Port 0 is an image of HebbianOutcome, and port 1 a table of the share
 * of the window that each outcome takes.
 */
#ifndef vtkHebbianBasins_h
#define vtkHebbianBasins_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianBasins : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianBasins* New();
  vtkTypeMacro(vtkHebbianBasins, vtkHebbianAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Starts per axis, with two inputs.
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

  ///@{
  /// Starts per axis, with three inputs.
  vtkSetMacro(VolumeResolution, int);
  vtkGetMacro(VolumeResolution, int);
  ///@}

  ///@{
  /// Judge each path at 0, the End of Duration, or 1, its Limit.
  vtkSetMacro(OutcomeAt, int);
  vtkGetMacro(OutcomeAt, int);
  ///@}

  ///@{
  /// The time allowed when outcomes are judged at the End.
  vtkSetMacro(Duration, double);
  vtkGetMacro(Duration, double);
  ///@}

  ///@{
  /// How near a stable point counts as there, as a share of the rule's scale.
  vtkSetMacro(OutcomeTolerance, double);
  vtkGetMacro(OutcomeTolerance, double);
  ///@}

  ///@{
  /// Add SettlingTime: when each path comes within tolerance of its limit, or -1.
  vtkSetMacro(ComputeSettlingTime, bool);
  vtkGetMacro(ComputeSettlingTime, bool);
  vtkBooleanMacro(ComputeSettlingTime, bool);
  ///@}

protected:
  vtkHebbianBasins();
  ~vtkHebbianBasins() override = default;

  void Describe(hebbian::Request& request) override;
  void Compute(hebbian::Request& request) override;
  bool SumsOverProcesses() override { return true; }

private:
  vtkHebbianBasins(const vtkHebbianBasins&) = delete;
  void operator=(const vtkHebbianBasins&) = delete;

  int Resolution = 512;
  int VolumeResolution = 64;
  int OutcomeAt = 1;
  double Duration = 10;
  double OutcomeTolerance = 0.01;
  bool ComputeSettlingTime = false;
};

#endif
