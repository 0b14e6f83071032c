/**
 * @class vtkHebbianSweep
 * @brief How fixed points and basins change with one parameter.
 *
 * The input is a flow field with two inputs, and the parameter runs along z. Port 0 is the
 * branches and port 1 the stacked basin maps. Ports 2 to 5 are tables: each outcome's share, the
 * bifurcations, the range of each limit cycle, and the flat diagram.
 */
#ifndef vtkHebbianSweep_h
#define vtkHebbianSweep_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianSweep : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianSweep* New();
  vtkTypeMacro(vtkHebbianSweep, vtkHebbianAlgorithm);

  /// 0 Correlation, 1 Alpha, 2 ThresholdTau, 3 A, 4 B, 5 C or 6 Named.
  vtkHebbianNumberMacro(SweptParameter, int);

  /// The plain number in the model's Definitions that Named sweeps.
  vtkHebbianTextMacro(SweptName);

  /// The parameter's first and last value.
  vtkHebbianVector2Macro(Range);

  /// How many evenly spaced values it takes.
  vtkHebbianNumberMacro(NumberOfValues, int);

  /// Starts per axis of each basin map.
  vtkHebbianNumberMacro(Resolution, int);

  /// Off leaves ports 1 and 2 empty.
  vtkHebbianSwitchMacro(ComputeBasins);

  /// The weight in the flat diagram: 0 for w1, 1 for w2.
  vtkHebbianNumberMacro(PlottedWeight, int);

protected:
  vtkHebbianSweep()
    : vtkHebbianAlgorithm("Sweep")
  {
  }
};

#endif
