/**
 * @class vtkHebbianModelSource
 * @brief The properties that define a model: a rule, its Q and its window.
 *
 * Setters take any value. A bad one is reported when the pipeline updates.
 */
#ifndef vtkHebbianModelSource_h
#define vtkHebbianModelSource_h

#include "vtkHebbianAlgorithm.h"

#include <string>

namespace hebbian
{
struct Parameters;
}

class VTKHEBBIANFILTERS_EXPORT vtkHebbianModelSource : public vtkHebbianAlgorithm
{
public:
  vtkTypeMacro(vtkHebbianModelSource, vtkHebbianAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// 0 Hebbian, 1 Bounded, 2 Oja, 3 Subtractive, 4 Multiplicative, 5 BCM or 6 Custom.
  vtkSetMacro(Rule, int);
  vtkGetMacro(Rule, int);
  ///@}

  ///@{
  /// q: Q has 1 on its diagonal and q elsewhere.
  vtkSetMacro(Correlation, double);
  vtkGetMacro(Correlation, double);
  ///@}

  ///@{
  /// The strength of Oja's brake.
  vtkSetMacro(Alpha, double);
  vtkGetMacro(Alpha, double);
  ///@}

  ///@{
  /// The time constant of learning.
  vtkSetMacro(Tau, double);
  vtkGetMacro(Tau, double);
  ///@}

  ///@{
  /// The lower and upper bound of every weight.
  vtkSetVector2Macro(WeightBounds, double);
  vtkGetVector2Macro(WeightBounds, double);
  ///@}

  ///@{
  /// 2 or 3.
  vtkSetMacro(NumberOfInputs, int);
  vtkGetMacro(NumberOfInputs, int);
  ///@}

  ///@{
  /// Take Q from CorrelationMatrix, not from Correlation.
  vtkSetMacro(UseCorrelationMatrix, bool);
  vtkGetMacro(UseCorrelationMatrix, bool);
  vtkBooleanMacro(UseCorrelationMatrix, bool);
  ///@}

  ///@{
  /// Q11, Q22, Q33, Q12, Q23, Q13.
  vtkSetVector6Macro(CorrelationMatrix, double);
  vtkGetVector6Macro(CorrelationMatrix, double);
  ///@}

  ///@{
  /// The time constant of BCM's threshold, as a multiple of Tau.
  vtkSetMacro(ThresholdTau, double);
  vtkGetMacro(ThresholdTau, double);
  ///@}

  ///@{
  /// The Custom rule's Tau dwi/dt.
  vtkSetStdStringFromCharMacro(Equation);
  vtkGetCharFromStdStringMacro(Equation);
  ///@}

  ///@{
  /// A constant for Equation.
  vtkSetMacro(A, double);
  vtkGetMacro(A, double);
  ///@}

  ///@{
  /// A constant for Equation.
  vtkSetMacro(B, double);
  vtkGetMacro(B, double);
  ///@}

  ///@{
  /// A constant for Equation.
  vtkSetMacro(C, double);
  vtkGetMacro(C, double);
  ///@}

  ///@{
  /// Hold BCM and Custom inside WeightBounds.
  vtkSetMacro(ClipToBounds, bool);
  vtkGetMacro(ClipToBounds, bool);
  vtkBooleanMacro(ClipToBounds, bool);
  ///@}

  ///@{
  /// Let the rule choose the part of weight space that is shown.
  vtkSetMacro(AutomaticWindow, bool);
  vtkGetMacro(AutomaticWindow, bool);
  vtkBooleanMacro(AutomaticWindow, bool);
  ///@}

  ///@{
  /// The range of each weight when AutomaticWindow is off.
  vtkSetVector6Macro(Window, double);
  vtkGetVector6Macro(Window, double);
  ///@}

  ///@{
  /// The largest output that is made, in GiB per process.
  vtkSetMacro(MemoryLimit, double);
  vtkGetMacro(MemoryLimit, double);
  ///@}

  ///@{
  /// The longest job that is begun, in billions of steps per process.
  vtkSetMacro(WorkLimit, double);
  vtkGetMacro(WorkLimit, double);
  ///@}

protected:
  vtkHebbianModelSource() = default;
  ~vtkHebbianModelSource() override = default;

  hebbian::Parameters GivenParameters() const;

private:
  vtkHebbianModelSource(const vtkHebbianModelSource&) = delete;
  void operator=(const vtkHebbianModelSource&) = delete;

  int Rule = 2;
  double Correlation = -0.4;
  double Alpha = 1;
  double Tau = 1;
  double WeightBounds[2] = { 0, 1 };
  int NumberOfInputs = 2;
  bool UseCorrelationMatrix = false;
  double CorrelationMatrix[6] = { 1, 1, 1, 0, 0, 0 };
  double ThresholdTau = 0.1;
  std::string Equation = "Qwi - alpha*wQw*wi";
  double A = 1;
  double B = 0;
  double C = 0;
  bool ClipToBounds = false;
  bool AutomaticWindow = true;
  double Window[6] = { -1.5, 1.5, -1.5, 1.5, -1.5, 1.5 };
  double MemoryLimit = 4;
  double WorkLimit = 5;
};

#endif
