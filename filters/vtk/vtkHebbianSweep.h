/**
 * @class vtkHebbianSweep
 * @brief How fixed points and basins change with one parameter.
 *
 * The input is a flow field with two inputs, and the parameter runs along z. Port 0 is the
 * bifurcation diagram, port 1 the stacked basin maps, and port 2 a table of each outcome's share.
 */
#ifndef vtkHebbianSweep_h
#define vtkHebbianSweep_h

#include "vtkHebbianAlgorithm.h"

namespace hebbian
{
struct SweepSettings;
}

class VTKHEBBIANFILTERS_EXPORT vtkHebbianSweep : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianSweep* New();
  vtkTypeMacro(vtkHebbianSweep, vtkHebbianAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// 0 Correlation, 1 Alpha, 2 ThresholdTau, 3 A, 4 B or 5 C.
  vtkSetMacro(SweptParameter, int);
  vtkGetMacro(SweptParameter, int);
  ///@}

  ///@{
  /// The parameter's first and last value.
  vtkSetVector2Macro(Range, double);
  vtkGetVector2Macro(Range, double);
  ///@}

  ///@{
  /// How many evenly spaced values it takes.
  vtkSetMacro(NumberOfValues, int);
  vtkGetMacro(NumberOfValues, int);
  ///@}

  ///@{
  /// Starts per axis of each basin map.
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

protected:
  vtkHebbianSweep();
  ~vtkHebbianSweep() override = default;

  void Describe(hebbian::Request& request) override;
  void Compute(hebbian::Request& request) override;
  bool SumsOverProcesses() override { return true; }

private:
  vtkHebbianSweep(const vtkHebbianSweep&) = delete;
  void operator=(const vtkHebbianSweep&) = delete;

  hebbian::SweepSettings GivenSettings() const;

  int SweptParameter = 0;
  double Range[2] = { -1, 1 };
  int NumberOfValues = 101;
  int Resolution = 128;
};

#endif
