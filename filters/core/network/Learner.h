#pragma once

#include "core/network/Lesson.h"

namespace hebbian
{

/// Takes one team of neurons through a lesson.
class Learner
{
public:
  virtual ~Learner() = default;

  /// The team's state at each sample in turn. It is not finite once the weights have blown up.
  virtual Layer At(Index sample) = 0;
};

///@{
/// `start` is the team's state at time 0, and `team` its number.
std::unique_ptr<Learner> AveragedLearner(const Lesson& lesson, const Layer& start, Budget& budget);
std::unique_ptr<Learner> PatternLearner(const Lesson& lesson, const Layer& start, Index team);
///@}

}
