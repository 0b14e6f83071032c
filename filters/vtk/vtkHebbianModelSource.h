/**
 * @class vtkHebbianModelSource
 * @brief The properties that define a model: a rule, its Q and its window.
 */
#ifndef vtkHebbianModelSource_h
#define vtkHebbianModelSource_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianModelSource : public vtkHebbianAlgorithm
{
public:
  vtkTypeMacro(vtkHebbianModelSource, vtkHebbianAlgorithm);

  /// 0 Hebbian, 1 Bounded, 2 Oja, 3 Subtractive, 4 Multiplicative, 5 BCM or 6 Custom.
  vtkHebbianNumberMacro(Rule, int);

  /// q: Q has 1 on its diagonal and q elsewhere.
  vtkHebbianNumberMacro(Correlation, double);

  /// The strength of Oja's brake.
  vtkHebbianNumberMacro(Alpha, double);

  /// The time constant of learning.
  vtkHebbianNumberMacro(Tau, double);

  /// The lower and upper bound of every weight.
  vtkHebbianVector2Macro(WeightBounds);

  /// 2 or 3.
  vtkHebbianNumberMacro(NumberOfInputs, int);

  /// Take Q from CorrelationMatrix, not from Correlation.
  vtkHebbianSwitchMacro(UseCorrelationMatrix);

  /// Q11, Q22, Q33, Q12, Q23, Q13.
  vtkHebbianVector6Macro(CorrelationMatrix);

  /// The time constant of BCM's threshold, as a multiple of Tau.
  vtkHebbianNumberMacro(ThresholdTau, double);

  /// The Custom rule's Tau dwi/dt.
  vtkHebbianTextMacro(Equation);

  /// Names for the equations, such as "mu = 0.1; total = w1 + w2".
  vtkHebbianTextMacro(Definitions);

  /// Tau dtheta/dt for a slow variable; empty for none.
  vtkHebbianTextMacro(SlowEquation);

  /// The slow variable at the start of a path.
  vtkHebbianTextMacro(SlowStart);

  /// A constant for Equation.
  vtkHebbianNumberMacro(A, double);

  /// A constant for Equation.
  vtkHebbianNumberMacro(B, double);

  /// A constant for Equation.
  vtkHebbianNumberMacro(C, double);

  /// Hold BCM and Custom inside WeightBounds.
  vtkHebbianSwitchMacro(ClipToBounds);

  /// Number the stable limit cycles of BCM and Custom as outcomes, after the stable points.
  vtkHebbianSwitchMacro(CyclesAreOutcomes);

  /// Let the rule choose the part of weight space that is shown.
  vtkHebbianSwitchMacro(AutomaticWindow);

  /// The range of each weight when AutomaticWindow is off.
  vtkHebbianVector6Macro(Window);

  /// The largest output that is made, in GiB per process.
  vtkHebbianNumberMacro(MemoryLimit, double);

  /// The longest job that is done, in billions of steps per process.
  vtkHebbianNumberMacro(WorkLimit, double);

protected:
  explicit vtkHebbianModelSource(const char* job)
    : vtkHebbianAlgorithm(job)
  {
  }
};

#endif
