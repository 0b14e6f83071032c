/**
 * @class vtkHebbianStabilityMap
 * @brief Where a model's behaviour changes, in a plane of two parameters.
 *
 * The input is a flow field. Port 0 is an image of the number of stable fixed points, and port 1
 * the lines of bifurcations at which they come and go.
 */
#ifndef vtkHebbianStabilityMap_h
#define vtkHebbianStabilityMap_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianStabilityMap : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianStabilityMap* New();
  vtkTypeMacro(vtkHebbianStabilityMap, vtkHebbianAlgorithm);

  ///@{
  /// 0 Correlation, 1 Alpha, 2 ThresholdTau, 3 A, 4 B, 5 C or 6 Named.
  vtkHebbianNumberMacro(XParameter, int);
  vtkHebbianNumberMacro(YParameter, int);
  ///@}

  ///@{
  /// The plain number in the model's Definitions that Named varies.
  vtkHebbianTextMacro(XName);
  vtkHebbianTextMacro(YName);
  ///@}

  ///@{
  /// The parameter's first and last value.
  vtkHebbianVector2Macro(XRange);
  vtkHebbianVector2Macro(YRange);
  ///@}

  /// How many evenly spaced values each parameter takes.
  vtkHebbianNumberMacro(Resolution, int);

protected:
  vtkHebbianStabilityMap()
    : vtkHebbianAlgorithm("StabilityMap")
  {
  }
};

#endif
