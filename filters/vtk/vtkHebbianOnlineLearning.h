/**
 * @class vtkHebbianOnlineLearning
 * @brief A rule applied one pattern at a time.
 *
 * The input is a flow field. Ports 0 to 2 are as for vtkHebbianTrajectories, with a path per run.
 * Port 3 is a table of the runs' mean and spread beside the averaged rule's path and the spread
 * that theory predicts. Port 4 is the band of two predicted deviations round that path.
 */
#ifndef vtkHebbianOnlineLearning_h
#define vtkHebbianOnlineLearning_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianOnlineLearning : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianOnlineLearning* New();
  vtkTypeMacro(vtkHebbianOnlineLearning, vtkHebbianAlgorithm);

  /// The weights before the first pattern.
  vtkHebbianVector3Macro(Start);

  /// The size of each pattern's Euler step, in units of Tau.
  vtkHebbianNumberMacro(LearningRate, double);

  /// Patterns per run.
  vtkHebbianNumberMacro(NumberOfPresentations, int);

  /// Independent runs from the same start.
  vtkHebbianNumberMacro(NumberOfRuns, int);

  /// The same seed gives the same runs on any number of threads or processes.
  vtkHebbianNumberMacro(RandomSeed, int);

  /// 0 Random, 1 Shuffled or 2 Sequential.
  vtkHebbianNumberMacro(Order, int);

  /// Keep the weights after every so many patterns.
  vtkHebbianNumberMacro(SampleEvery, int);

protected:
  vtkHebbianOnlineLearning()
    : vtkHebbianAlgorithm("OnlineLearning")
  {
  }
};

#endif
