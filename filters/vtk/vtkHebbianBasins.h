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

  /// Starts per axis, with two inputs.
  vtkHebbianNumberMacro(Resolution, int);

  /// Starts per axis, with three inputs.
  vtkHebbianNumberMacro(VolumeResolution, int);

  /// Judge each path at 0, the End of Duration, or 1, its Limit.
  vtkHebbianNumberMacro(OutcomeAt, int);

  /// The time allowed when outcomes are judged at the End.
  vtkHebbianNumberMacro(Duration, double);

  /// How near a stable point counts as there, as a share of the rule's scale.
  vtkHebbianNumberMacro(OutcomeTolerance, double);

  /// Add SettlingTime: when each path comes within tolerance of its limit, or -1.
  vtkHebbianSwitchMacro(ComputeSettlingTime);

protected:
  vtkHebbianBasins()
    : vtkHebbianAlgorithm("Basins")
  {
  }
};

#endif
