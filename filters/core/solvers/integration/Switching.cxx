#include "core/solvers/integration/Switching.h"

#include "core/equation/Calculus.h"
#include "core/solvers/field/Newton.h"

namespace hebbian
{
namespace
{

bool Holds(const Reals<2>& rises)
{
  return rises[0] >= 0 && rises[1] <= 0 && rises[0] != rises[1];
}

}

Switching::Switching(const DynamicalSystem& system, double direction)
  : System(system)
  , Direction(direction)
  , Slack(system.Field().NumberOfSwitches)
  , Sides(this->Slack.size(), Switched::AsTyped)
  , Levels(this->Slack.size())
{
}

const std::vector<double>& Switching::LevelsAt(const StateVector& x) const
{
  this->System.FillLevels(x, this->Sides.data(), this->Levels.data());
  return this->Levels;
}

StateVector Switching::SidedRate(const StateVector& x) const
{
  const StateVector rate = this->System.Rate(x, this->Sides.data());
  // A step looks a little past a switch, where the side that it came from need not be defined.
  return rate.allFinite() ? rate : this->System.Rate(x);
}

Eigen::MatrixXd Switching::GradientsAt(const StateVector& x, WeightSet free) const
{
  Eigen::MatrixXd gradients = this->System.LevelGradients(x, this->Sides.data());
  for (int i = 0; i < this->System.Inputs; ++i)
  {
    if (!free[i])
    {
      gradients.col(i).setZero();
    }
  }
  return gradients;
}

// With these shares of each holding switch's upper side.
StateVector Switching::Mixed(const StateVector& shares) const
{
  StateVector rate = StateVector::Zero(this->System.Size);
  for (std::size_t corner = 0; corner < this->Corners.size(); ++corner)
  {
    double share = 1;
    for (int k = 0; k < shares.size(); ++k)
    {
      share *= (corner >> k & 1) != 0 ? shares[k] : 1 - shares[k];
    }
    rate += share * this->Corners[corner];
  }
  return rate;
}

// Newton's method for the shares at which no level changes. Returns whether there are such.
bool Switching::BalanceTogether(const Eigen::MatrixXd& gradients, StateVector& shares) const
{
  const auto risesAt = [&](StateVector mix, int k, double share)
  {
    mix[k] = share;
    const Eigen::VectorXd all = gradients * this->Mixed(mix);
    return StateVector(
      StateVector::NullaryExpr(mix.size(), [&](Index j) { return all[this->Holding[j]]; }));
  };
  const auto next = [&](const StateVector& mix)
  {
    StateMatrix slopes(mix.size(), mix.size());
    for (int k = 0; k < mix.size(); ++k)
    {
      slopes.col(k) = risesAt(mix, k, 1) - risesAt(mix, k, 0);
    }
    return std::optional<StateVector>(mix - SolutionOf(slopes, risesAt(mix, 0, mix[0])));
  };
  const std::optional<StateVector> found = Newton(shares, next, 10);
  const bool isMix = found && found->minCoeff() >= 0 && found->maxCoeff() <= 1;
  shares = isMix ? *found : shares;
  return isMix;
}

Switching::Balance Switching::Balanced(const StateVector& x, WeightSet free) const
{
  const auto count = static_cast<int>(this->Holding.size());
  const Eigen::MatrixXd gradients = this->GradientsAt(x, free);
  this->Corners.resize(std::size_t{ 1 } << count);
  StateVector size = StateVector::Zero(x.size());
  for (int corner = 0; corner < 1 << count; ++corner)
  {
    for (int k = 0; k < count; ++k)
    {
      this->Sides[this->Holding[k]] = corner >> k & 1;
    }
    this->Corners[corner] = this->SidedRate(x);
    size = size.cwiseMax(this->Corners[corner].cwiseAbs());
  }
  StateVector shares = StateVector::Constant(count, 0.5);
  Balance balance = {};
  balance.Rises.fill({ 1, -1 });
  double change = this->IsEncircled && this->BalanceTogether(gradients, shares) ? 0 : 1;

  // Otherwise each switch's share of its upper side is balanced in turn, until none changes.
  for (int round = 0; round < 100 && change > 4 * Epsilon; ++round)
  {
    change = 0;
    for (int k = 0; k < count; ++k)
    {
      const double before = shares[k];
      Reals<2>& rises = balance.Rises[k];
      for (const int side : { 0, 1 })
      {
        shares[k] = side;
        rises[side] = this->Direction * gradients.row(this->Holding[k]).dot(this->Mixed(shares));
      }
      shares[k] =
        Holds(rises) ? rises[0] / (rises[0] - rises[1]) : (rises[0] + rises[1] > 0 ? 1 : 0);
      change = count > 1 ? std::max(change, std::abs(shares[k] - before)) : 0;
    }
  }
  balance.Rate = this->Mixed(shares);
  balance.Rate =
    (balance.Rate.array().abs() <= 16 * Epsilon * size.array()).select(0, balance.Rate);
  return balance;
}

StateVector Switching::Rate(const StateVector& x, WeightSet free) const
{
  return this->IsSliding() ? this->Balanced(x, free).Rate : this->SidedRate(x);
}

bool Switching::IsPast(std::size_t which, double level) const
{
  const double side = this->Sides[which];
  return side != Switched::AsTyped && (side == 1 ? -level : level) > this->Slack[which];
}

bool Switching::HasCrossed(const StateVector& x) const
{
  const std::vector<double>& levels = this->LevelsAt(x);
  bool hasCrossed = false;
  for (std::size_t which = 0; which < levels.size(); ++which)
  {
    hasCrossed |= this->IsPast(which, levels[which]);
  }
  return hasCrossed;
}

// A path can reach the place where switches meet in a finite time, after crossings without end.
bool Switching::HasSpiralledIn(const StateVector& x)
{
  constexpr int twoTurns = 8;
  Crowd& crowd = this->Recent;
  const double gap = crowd.Last.size() > 0 ? MaxNorm(x - crowd.Last) : Infinity;
  if (gap > RestDistance || crowd.Crossings == twoTurns)
  {
    crowd = {};
  }
  crowd.Last = x;
  crowd.FirstGap =
    crowd.Crossings < 4 && gap < RestDistance ? std::max(crowd.FirstGap, gap) : crowd.FirstGap;
  crowd.Crossed.insert(this->Holding.begin(), this->Holding.end());
  // Round a point of rest, paths slow down instead.
  return ++crowd.Crossings == twoTurns && crowd.Crossed.size() > 1 && gap < crowd.FirstGap &&
    MaxNorm(this->System.Rate(x).cwiseQuotient(this->System.Speeds)) > ClusterSize;
}

void Switching::Choose(const StateVector& x, WeightSet free)
{
  const std::vector<double>& levels = this->LevelsAt(x);
  for (std::size_t which = 0; which < levels.size(); ++which)
  {
    if (this->Slack[which] < Infinity && (levels[which] == 0 || this->IsPast(which, levels[which])))
    {
      this->Holding.push_back(static_cast<int>(which));
    }
    // The others may depend on these, and are looked at afresh.
    this->Sides[which] = Switched::AsTyped;
    this->Slack[which] = 0;
  }
  if (this->HasSpiralledIn(x))
  {
    this->Holding.assign(this->Recent.Crossed.begin(), this->Recent.Crossed.end());
    this->IsEncircled = true;
  }
  if (this->Holding.size() > MostHolding)
  {
    this->Holding.clear();
  }
  StateVector unmoved = x;
  this->Settle(unmoved, free);
}

void Switching::Settle(StateVector& x, WeightSet free)
{
  if (this->IsSliding())
  {
    const auto rises = this->Balanced(x, free).Rises;
    const std::vector<int> before = std::exchange(this->Holding, {});
    for (std::size_t k = 0; k < before.size(); ++k)
    {
      const int which = before[k];
      const double level = this->LevelsAt(x)[which];
      const bool rising = rises[k][0] > 0 && rises[k][1] > 0;
      const bool passes = rising || (rises[k][0] < 0 && rises[k][1] < 0);
      this->Sides[which] = passes ? (rising ? 1 : 0) : Switched::AsTyped;
      this->Slack[which] = passes ? std::max(0.0, rising ? -level : level) : 0;
      if (Holds(rises[k]))
      {
        this->Holding.push_back(which);
        this->Slack[which] = Infinity;
        const StateVector gradient = this->GradientsAt(x, free).row(which);
        const StateVector moved = x - level / gradient.squaredNorm() * gradient;
        x = moved.allFinite() ? moved : x;
      }
    }
    this->IsEncircled &= this->Holding == before;
  }
  const std::vector<double>& levels = this->LevelsAt(x);
  for (std::size_t which = 0; which < levels.size(); ++which)
  {
    if (this->Sides[which] == Switched::AsTyped && std::abs(levels[which]) > 0)
    {
      this->Sides[which] = levels[which] > 0 ? 1 : 0;
    }
  }
}

}
