/**
 * @class vtkHebbianLandmarks
 * @brief The fixed points, separatrices, nullclines and guides of a phase portrait.
 *
 * The input is a flow field. The four ports are in that order. With three inputs, curves become
 * surfaces.
 */
#ifndef vtkHebbianLandmarks_h
#define vtkHebbianLandmarks_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianLandmarks : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianLandmarks* New();
  vtkTypeMacro(vtkHebbianLandmarks, vtkHebbianAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Points per axis for tracing curves, with two inputs.
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

  ///@{
  /// Points per axis for tracing surfaces, with three inputs.
  vtkSetMacro(VolumeResolution, int);
  vtkGetMacro(VolumeResolution, int);
  ///@}

protected:
  vtkHebbianLandmarks();
  ~vtkHebbianLandmarks() override = default;

  void Compute(hebbian::Request& request) override;
  bool SumsOverProcesses() override { return true; }

private:
  vtkHebbianLandmarks(const vtkHebbianLandmarks&) = delete;
  void operator=(const vtkHebbianLandmarks&) = delete;

  int Resolution = 201;
  int VolumeResolution = 33;
};

#endif
