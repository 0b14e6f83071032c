/**
 * @class vtkHebbianLandmarks
 * @brief The fixed points, separatrices, nullclines, guides and cycles of a phase portrait.
 *
 * The input is a flow field. The five ports are in that order. With three inputs, separatrices and
 * nullclines become surfaces.
 */
#ifndef vtkHebbianLandmarks_h
#define vtkHebbianLandmarks_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianLandmarks : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianLandmarks* New();
  vtkTypeMacro(vtkHebbianLandmarks, vtkHebbianAlgorithm);

  /// Points per axis for tracing curves, with two inputs.
  vtkHebbianNumberMacro(Resolution, int);

  /// Points per axis for tracing surfaces, with three inputs.
  vtkHebbianNumberMacro(VolumeResolution, int);

protected:
  vtkHebbianLandmarks()
    : vtkHebbianAlgorithm("Landmarks")
  {
  }
};

#endif
