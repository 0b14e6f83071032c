#pragma once

#include "core/solvers/RuleForm.h"

#include <vector>

namespace hebbian
{

/// What interval arithmetic shows of the fixed points in a box. There is none anywhere else in it.
struct IntervalSearch
{
  /// Each of these tight boxes holds exactly one.
  std::vector<PhaseBox> Proven;

  /// Where nothing could be shown. Neighbouring boxes are joined.
  struct Doubt
  {
    Box Place;
    Interval Thresholds;
    int Flaws = 0;
    bool IsBounded = true; ///< whether the rates are
  };
  std::vector<Doubt> Doubts;

  /// Searches each face of the bounds within the box, and gives up after about so many boxes.
  IntervalSearch(const RuleForm& form, const Box& box, double budget);
};

}
