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

#include <string>

class VTKHEBBIANFILTERS_EXPORT vtkHebbianFlowFieldFromPatterns : public vtkHebbianFlowField
{
public:
  static vtkHebbianFlowFieldFromPatterns* New();
  vtkTypeMacro(vtkHebbianFlowFieldFromPatterns, vtkHebbianFlowField);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The column of input 1; if empty, the first numeric one.
  vtkSetStdStringFromCharMacro(Column1);
  vtkGetCharFromStdStringMacro(Column1);
  ///@}

  ///@{
  /// The column of input 2; if empty, the next numeric one.
  vtkSetStdStringFromCharMacro(Column2);
  vtkGetCharFromStdStringMacro(Column2);
  ///@}

  ///@{
  /// The column of input 3; empty or "None" for two inputs.
  vtkSetStdStringFromCharMacro(Column3);
  vtkGetCharFromStdStringMacro(Column3);
  ///@}

  ///@{
  /// 0 Raw, 1 Centered or 2 Standardized.
  vtkSetMacro(Preprocessing, int);
  vtkGetMacro(Preprocessing, int);
  ///@}

protected:
  vtkHebbianFlowFieldFromPatterns();
  ~vtkHebbianFlowFieldFromPatterns() override = default;

  void Describe(hebbian::Request& request) override;
  void Compute(hebbian::Request& request) override;
  bool ReadsWholeInput(int) override { return true; }

private:
  vtkHebbianFlowFieldFromPatterns(const vtkHebbianFlowFieldFromPatterns&) = delete;
  void operator=(const vtkHebbianFlowFieldFromPatterns&) = delete;

  std::string Column1;
  std::string Column2;
  std::string Column3;
  int Preprocessing = 0;
};

#endif
