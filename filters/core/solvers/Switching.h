#pragma once

#include "core/solvers/RuleForm.h"

namespace hebbian
{

/// The side of each switch that one path is on. Holding the sides keeps the rate smooth during a
/// step, so a crossing can be located like any other event. A switch that the flow presses on from
/// both sides holds the path, which then moves with the mix of the two rates that runs along it.
class Switching
{
public:
  Switching(const RuleForm& form, double direction);

  /// Chooses the sides at the start of a path, or where it has crossed a switch.
  void Choose(const Phase& phase, WeightSet free);

  /// Before any bound acts, and forward in time.
  Phase Rate(const Phase& phase, WeightSet free) const;

  bool HasCrossed(const Phase& phase) const;
  bool IsSliding() const { return !this->Holding.empty(); }

  /// After a step: puts the phase back on the switches that hold it, and lets go of the others.
  void Settle(Phase& phase, WeightSet free);

private:
  /// The rate along the holding switches, and how fast each level would rise on either side.
  struct Balance
  {
    Phase Rate;
    std::vector<Reals<2>> Rises;
  };

  Balance Balanced(const Phase& phase, WeightSet free) const;
  Phase SidedRate(const Phase& phase) const;
  const std::vector<double>& Run(const Program& program, const Phase& phase) const;
  Phase GradientOf(const std::vector<double>& slopes, int which, WeightSet free) const;
  bool IsPast(int which, double level) const;
  double& SideOf(int which) const { return this->Inputs[4 + which]; }

  const RuleForm& Form;
  double Direction;
  std::vector<int> Holding;
  std::vector<double> Slack; ///< how far each level was already on the wrong side, from rounding
  mutable std::vector<double> Inputs, Results;
};

}
