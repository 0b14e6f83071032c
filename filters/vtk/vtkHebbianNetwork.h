/**
 * @class vtkHebbianNetwork
 * @brief Neurons that learn from any number of inputs.
 *
 * The input is a table with a row per pattern. Port 0 is an image with a tile of weights for each
 * neuron, and port 1 a table of them. Port 2 has their paths along Q's first three eigenvectors,
 * port 3 the learning curves, and port 4 Q's eigenvalues. The image's size depends on the table, so
 * this filter updates its input while it gives its information. Under MPI, every process must
 * update it.
 */
#ifndef vtkHebbianNetwork_h
#define vtkHebbianNetwork_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianNetwork : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianNetwork* New();
  vtkTypeMacro(vtkHebbianNetwork, vtkHebbianAlgorithm);

  /// The inputs; if empty, every numeric column that is not an index or a clock.
  vtkHebbianTextListMacro(Columns);

  /// 0 Raw, 1 Centered, 2 Standardized or 3 Whitened.
  vtkHebbianNumberMacro(Preprocessing, int);

  /// 0 Hebbian, 1 Bounded, 2 Oja, 3 Subtractive, 4 BCM, 5 Sanger or 6 Subspace.
  vtkHebbianNumberMacro(Rule, int);

  /// They learn independently, except under Sanger and Subspace.
  vtkHebbianNumberMacro(NumberOfNeurons, int);

  /// The strength of the brake under Oja, Sanger and Subspace.
  vtkHebbianNumberMacro(Alpha, double);

  /// The time constant of learning.
  vtkHebbianNumberMacro(Tau, double);

  /// The time constant of BCM's threshold, as a multiple of Tau.
  vtkHebbianNumberMacro(ThresholdTau, double);

  /// Hold BCM inside WeightBounds.
  vtkHebbianSwitchMacro(ClipToBounds);

  /// The lower and upper bound of every weight.
  vtkHebbianVector2Macro(WeightBounds);

  /// 0 Averaged or 1 Online.
  vtkHebbianNumberMacro(Learning, int);

  /// The size of each pattern's Euler step; 0 chooses one that suits the data.
  vtkHebbianNumberMacro(LearningRate, double);

  /// Patterns for each neuron; 0 gives as many as fill Duration.
  vtkHebbianNumberMacro(NumberOfPresentations, int);

  /// 0 Random, 1 Shuffled or 2 Sequential.
  vtkHebbianNumberMacro(Order, int);

  /// The first neuron's starting weights; if empty, they are small and random.
  vtkHebbianNumberListMacro(Start);

  /// How long learning lasts; 0 chooses a time in which it settles.
  vtkHebbianNumberMacro(Duration, double);

  /// Samples after the start.
  vtkHebbianNumberMacro(NumberOfSteps, int);

  /// The same seed gives the same result on any number of threads or processes.
  vtkHebbianNumberMacro(RandomSeed, int);

  /// Offer the sample times to the pipeline, and give the state at the time that it asks for.
  vtkHebbianSwitchMacro(Animate);

  /// The most memory that is taken, in GiB per process.
  vtkHebbianNumberMacro(MemoryLimit, double);

  /// The longest job that is done, in billions of steps per process.
  vtkHebbianNumberMacro(WorkLimit, double);

protected:
  vtkHebbianNetwork()
    : vtkHebbianAlgorithm("Network")
  {
  }
};

#endif
