/**
 * @class vtkHebbianOnlineLearning
 * @brief A rule applied one pattern at a time.
 *
 * The input is a flow field. Ports 0 to 2 are as for vtkHebbianTrajectories, with a path per run.
 * Port 3 is a table of the runs' mean and spread beside the averaged rule's path.
 */
#ifndef vtkHebbianOnlineLearning_h
#define vtkHebbianOnlineLearning_h

#include "vtkHebbianAlgorithm.h"

class VTKHEBBIANFILTERS_EXPORT vtkHebbianOnlineLearning : public vtkHebbianAlgorithm
{
public:
  static vtkHebbianOnlineLearning* New();
  vtkTypeMacro(vtkHebbianOnlineLearning, vtkHebbianAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The weights before the first pattern.
  vtkSetVector3Macro(Start, double);
  vtkGetVector3Macro(Start, double);
  ///@}

  ///@{
  /// The size of each pattern's Euler step, in units of Tau.
  vtkSetMacro(LearningRate, double);
  vtkGetMacro(LearningRate, double);
  ///@}

  ///@{
  /// Patterns per run.
  vtkSetMacro(NumberOfPresentations, int);
  vtkGetMacro(NumberOfPresentations, int);
  ///@}

  ///@{
  /// Independent runs from the same start.
  vtkSetMacro(NumberOfRuns, int);
  vtkGetMacro(NumberOfRuns, int);
  ///@}

  ///@{
  /// The same seed gives the same runs on any number of threads or processes.
  vtkSetMacro(RandomSeed, int);
  vtkGetMacro(RandomSeed, int);
  ///@}

  ///@{
  /// 0 Random, 1 Shuffled or 2 Sequential.
  vtkSetMacro(Order, int);
  vtkGetMacro(Order, int);
  ///@}

  ///@{
  /// Keep the weights after every so many patterns.
  vtkSetMacro(SampleEvery, int);
  vtkGetMacro(SampleEvery, int);
  ///@}

protected:
  vtkHebbianOnlineLearning();
  ~vtkHebbianOnlineLearning() override = default;

  void Compute(hebbian::Request& request) override;
  bool SumsOverProcesses() override { return true; }

private:
  vtkHebbianOnlineLearning(const vtkHebbianOnlineLearning&) = delete;
  void operator=(const vtkHebbianOnlineLearning&) = delete;

  double Start[3] = { 0.4, 0.2, 0 };
  double LearningRate = 0.01;
  int NumberOfPresentations = 1000;
  int NumberOfRuns = 1;
  int RandomSeed = 0;
  int Order = 0;
  int SampleEvery = 1;
};

#endif
