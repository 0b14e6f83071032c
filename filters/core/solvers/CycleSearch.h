#pragma once

#include "core/dynamics/Cycle.h"
#include "core/solvers/Portrait.h"

namespace hebbian
{

/// The limit cycles that paths from across the window, and from beside each fixed point, lead to.
class CycleSearch
{
public:
  /// With `areOutcomes`, the stable cycles are numbered after the portrait's attractors.
  CycleSearch(const RuleForm& form, const Portrait& portrait, bool areOutcomes);

  /// In the order of their centres' coordinates, and then of size.
  std::vector<Cycle> Cycles;

  /// The cycle that is an outcome and holds the state.
  const Cycle* TrapOf(const State& state) const;

private:
  /// A cycle's path in the units, with a box round each stretch of it.
  struct Tube
  {
    Tube(const RuleForm& form, const Cycle& cycle);
    bool Holds(const State& state, double radius) const;

    Phase Units;
    std::vector<Phase> Line;
    std::vector<std::pair<Phase, Phase>> Boxes;
    double Size = 0;
    double Radius = 0; ///< within which a path is taken to stay
  };

  const Cycle* CycleNear(const State& state) const;
  bool Add(const std::optional<Cycle>& cycle);
  void Follow(const State& seed, double direction);
  void ProbeRound(const FixedPoint& point);
  void PutInOrder();
  std::vector<State> RivalsOf(const Cycle& cycle) const;

  const RuleForm& Form;
  const Portrait& Points;
  std::vector<Tube> Tubes;
};

}
