/**
 * @class vtkHebbianFlowFieldFromPatterns
 * @brief The flow of a learning rule for the input patterns in a table.
 *
 * Each row is a pattern u, and Q is the mean of u u^T, so the inherited properties that set Q and
 * the number of inputs are not used. Port 0 is the flow field, port 1 the cloud of patterns, and
 * port 2 a table of Q's eigenvectors.
 */
#ifndef vtkHebbianFlowFieldFromPatterns_h
#define vtkHebbianFlowFieldFromPatterns_h

#include "vtkHebbianFlowField.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianFlowFieldFromPatterns : public vtkHebbianFlowField
{
public:
  static vtkHebbianFlowFieldFromPatterns* New();
  vtkTypeMacro(vtkHebbianFlowFieldFromPatterns, vtkHebbianFlowField);

  /// The column of input 1; if empty, the first numeric one that is not an index or a clock.
  vtkHebbianTextMacro(Column1);

  /// The column of input 2; if empty, the next such one.
  vtkHebbianTextMacro(Column2);

  /// The column of input 3; empty or "None" for two inputs.
  vtkHebbianTextMacro(Column3);

  /// The column of each row's relative frequency; empty or "None" if all are equal.
  vtkHebbianTextMacro(WeightColumn);

  /// 0 Raw, 1 Centered or 2 Standardized.
  vtkHebbianNumberMacro(Preprocessing, int);

protected:
  vtkHebbianFlowFieldFromPatterns()
    : vtkHebbianFlowField("FlowFieldFromPatterns")
  {
  }
};

#endif
