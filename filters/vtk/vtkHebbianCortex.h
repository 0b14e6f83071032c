/**
 * @class vtkHebbianCortex
 * @brief A periodic ring or sheet of coupled cells, each with two inputs.
 *
 * The input is a flow field, whose model every cell has. Port 0 is the map of their weights, and
 * port 1 has the paths of some of them in the weight plane.
 */
#ifndef vtkHebbianCortex_h
#define vtkHebbianCortex_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianCortex : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianCortex* New();
  vtkTypeMacro(vtkHebbianCortex, vtkHebbianAlgorithm);

  /// Whole numbers of cells along each side; a second number of 1 makes a ring.
  vtkHebbianVector2Macro(Size);

  /// The standard deviation of the excitatory Gaussian, in cells.
  vtkHebbianNumberMacro(ExcitationWidth, double);

  /// The standard deviation of the inhibitory Gaussian, in cells.
  vtkHebbianNumberMacro(InhibitionWidth, double);

  /// The height of the inhibitory Gaussian, where the excitatory one has 1.
  vtkHebbianNumberMacro(InhibitionStrength, double);

  /// How long learning lasts; 0 chooses a time in which it settles.
  vtkHebbianNumberMacro(Duration, double);

  /// Samples after the start.
  vtkHebbianNumberMacro(NumberOfSteps, int);

  /// The same seed gives the same result on any number of threads or processes.
  vtkHebbianNumberMacro(RandomSeed, int);

  /// Offer the sample times to the pipeline, and give the state at the time that it asks for.
  vtkHebbianSwitchMacro(Animate);

protected:
  vtkHebbianCortex()
    : vtkHebbianAlgorithm("Cortex")
  {
  }
};

#endif
