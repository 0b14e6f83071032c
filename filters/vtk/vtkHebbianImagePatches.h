/**
 * @class vtkHebbianImagePatches
 * @brief Small squares of a 2-D image, as a table of patterns.
 *
 * The output has a row per patch, and a column per pixel, row by row from the top left. Its field
 * data HebbianPatternShape gives the patch's width and height.
 */
#ifndef vtkHebbianImagePatches_h
#define vtkHebbianImagePatches_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianImagePatches : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianImagePatches* New();
  vtkTypeMacro(vtkHebbianImagePatches, vtkHebbianAlgorithm);

  /// Pixels along each side of a patch.
  vtkHebbianNumberMacro(PatchSize, int);

  /// Rows of the table.
  vtkHebbianNumberMacro(NumberOfPatches, int);

  /// Subtract each patch's own mean.
  vtkHebbianSwitchMacro(RemoveMean);

  /// The same seed gives the same patches.
  vtkHebbianNumberMacro(RandomSeed, int);

  /// The most memory that is taken, in GiB per process.
  vtkHebbianNumberMacro(MemoryLimit, double);

protected:
  vtkHebbianImagePatches()
    : vtkHebbianAlgorithm("ImagePatches")
  {
  }
};

#endif
