#pragma once

#include "core/solvers/field/DynamicalSystem.h"

#include <set>

namespace hebbian
{

/// The side of each switch that one path is on. Holding the sides keeps the rate smooth during a
/// step, so a crossing can be located like any other event. A switch that the flow presses on from
/// both sides holds the path, which then slides along it with Filippov's mix of the two rates.
class Switching
{
public:
  Switching(const DynamicalSystem& system, double direction);

  /// Chooses the sides at the start of a path, or where it has crossed a switch.
  void Choose(const StateVector& x, WeightSet free);

  /// Before any bound acts, and forward in time.
  StateVector Rate(const StateVector& x, WeightSet free) const;

  const double* HeldSides() const { return this->Sides.data(); }
  bool HasCrossed(const StateVector& x) const;
  bool IsSliding() const { return !this->Holding.empty(); }

  /// After a step: puts x back on the switches that hold it, and lets go of the others.
  void Settle(StateVector& x, WeightSet free);

private:
  /// More switches than this seldom hold a path at once, and each doubles the cost.
  static constexpr std::size_t MostHolding = 6;

  /// The rate along the holding switches, and how fast each level would rise on either side.
  struct Balance
  {
    StateVector Rate;
    std::array<Reals<2>, MostHolding> Rises;
  };

  /// The latest crossings that lie close together.
  struct Crowd
  {
    StateVector Last = {};
    double FirstGap = 0;
    int Crossings = 0;
    std::set<int> Crossed = {};
  };

  Balance Balanced(const StateVector& x, WeightSet free) const;
  StateVector Mixed(const StateVector& shares) const;
  bool BalanceTogether(const Eigen::MatrixXd& gradients, StateVector& shares) const;
  bool HasSpiralledIn(const StateVector& x);
  StateVector SidedRate(const StateVector& x) const;
  const std::vector<double>& LevelsAt(const StateVector& x) const;
  Eigen::MatrixXd GradientsAt(const StateVector& x, WeightSet free) const;
  bool IsPast(std::size_t which, double level) const;

  const DynamicalSystem& System;
  double Direction;
  std::vector<int> Holding;
  Crowd Recent;
  bool IsEncircled = false;  ///< whether those switches hold the path only together
  std::vector<double> Slack; ///< how far each level was already on the wrong side, from rounding
  mutable std::vector<double> Sides, Levels;
  mutable std::vector<StateVector> Corners; ///< the rate for each choice of the holding sides
};

}
