#include "core/solvers/Switching.h"

#include "core/equation/Calculus.h"

namespace hebbian
{
namespace
{

// No more switches than there are dimensions meet at a point, save by coincidence.
constexpr std::size_t MostHolding = 4;

bool Holds(const Reals<2>& rises)
{
  return rises[0] >= 0 && rises[1] <= 0 && rises[0] != rises[1];
}

}

Switching::Switching(const RuleForm& form, double direction)
  : Form(form)
  , Direction(direction)
  , Slack(form.NumberOfSwitches)
  , Inputs(4 + form.NumberOfSwitches, Switched::AsTyped)
  , Results(4 * std::size_t(form.NumberOfSwitches))
{
}

const std::vector<double>& Switching::Run(const Program& program, const Phase& phase) const
{
  Phase::Map(this->Inputs.data()) = phase;
  program.Run(this->Inputs.data(), this->Results.data());
  return this->Results;
}

Phase Switching::SidedRate(const Phase& phase) const
{
  const Phase rate = Phase::Map(this->Run(this->Form.SidedRates, phase).data());
  // A step looks a little past a switch, where the side that it came from need not be defined.
  return rate.allFinite() ? rate : RateAt(this->Form.Dynamics, phase);
}

Phase Switching::GradientOf(const std::vector<double>& slopes, int which, WeightSet free) const
{
  Phase gradient;
  for (int axis = 0; axis < 4; ++axis)
  {
    gradient[axis] =
      axis == 3 || free[axis] ? slopes[axis * this->Form.NumberOfSwitches + which] : 0;
  }
  return gradient;
}

Switching::Balance Switching::Balanced(const Phase& phase, WeightSet free) const
{
  const auto count = static_cast<int>(this->Holding.size());
  std::array<Phase, MostHolding> gradients;
  const std::vector<double>& slopes = this->Run(this->Form.LevelSlopes, phase);
  for (int k = 0; k < count; ++k)
  {
    gradients[k] = this->Direction * this->GradientOf(slopes, this->Holding[k], free);
  }
  std::array<Phase, 1U << MostHolding> corners;
  Phase size = Phase::Zero();
  for (int corner = 0; corner < 1 << count; ++corner)
  {
    for (int k = 0; k < count; ++k)
    {
      this->SideOf(this->Holding[k]) = corner >> k & 1;
    }
    corners[corner] = this->SidedRate(phase);
    size = size.cwiseMax(corners[corner].cwiseAbs());
  }
  const auto mixed = [&](const Reals<MostHolding>& shares)
  {
    Phase rate = Phase::Zero();
    for (int corner = 0; corner < 1 << count; ++corner)
    {
      double share = 1;
      for (int k = 0; k < count; ++k)
      {
        share *= (corner >> k & 1) != 0 ? shares[k] : 1 - shares[k];
      }
      rate += share * corners[corner];
    }
    return rate;
  };

  // Each switch's share of its upper side is balanced in turn, until none changes.
  Balance balance = { {}, std::vector<Reals<2>>(count) };
  Reals<MostHolding> shares = { 0.5, 0.5, 0.5, 0.5 };
  double change = 1;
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
        rises[side] = gradients[k].dot(mixed(shares));
      }
      shares[k] =
        Holds(rises) ? rises[0] / (rises[0] - rises[1]) : (rises[0] + rises[1] > 0 ? 1 : 0);
      change = count > 1 ? std::max(change, std::abs(shares[k] - before)) : 0;
    }
  }
  balance.Rate = mixed(shares);
  balance.Rate =
    (balance.Rate.array().abs() <= 16 * Epsilon * size.array()).select(0, balance.Rate);
  return balance;
}

Phase Switching::Rate(const Phase& phase, WeightSet free) const
{
  return this->IsSliding() ? this->Balanced(phase, free).Rate : this->SidedRate(phase);
}

bool Switching::IsPast(int which, double level) const
{
  const double side = this->SideOf(which);
  return side != Switched::AsTyped && (side == 1 ? -level : level) > this->Slack[which];
}

bool Switching::HasCrossed(const Phase& phase) const
{
  const std::vector<double>& levels = this->Run(this->Form.Levels, phase);
  bool hasCrossed = false;
  for (int which = 0; which < this->Form.NumberOfSwitches; ++which)
  {
    hasCrossed |= this->IsPast(which, levels[which]);
  }
  return hasCrossed;
}

void Switching::Choose(const Phase& phase, WeightSet free)
{
  const std::vector<double>& levels = this->Run(this->Form.Levels, phase);
  for (int which = 0; which < this->Form.NumberOfSwitches; ++which)
  {
    if (this->Slack[which] < Infinity && (levels[which] == 0 || this->IsPast(which, levels[which])))
    {
      this->Holding.push_back(which);
    }
    // The others may depend on these, and are looked at afresh.
    this->SideOf(which) = Switched::AsTyped;
    this->Slack[which] = 0;
  }
  this->Holding.resize(this->Holding.size() > MostHolding ? 0 : this->Holding.size());
  Phase unmoved = phase;
  this->Settle(unmoved, free);
}

void Switching::Settle(Phase& phase, WeightSet free)
{
  if (this->IsSliding())
  {
    const std::vector<int> before = this->Holding;
    const std::vector<Reals<2>> rises = this->Balanced(phase, free).Rises;
    this->Holding.clear();
    for (std::size_t k = 0; k < before.size(); ++k)
    {
      const int which = before[k];
      const double level = this->Run(this->Form.Levels, phase)[which];
      const bool passes = rises[k][0] * rises[k][1] > 0;
      this->SideOf(which) = passes ? (rises[k][0] > 0 ? 1 : 0) : Switched::AsTyped;
      this->Slack[which] = passes ? std::max(0.0, rises[k][0] > 0 ? -level : level) : 0;
      if (Holds(rises[k]))
      {
        this->Holding.push_back(which);
        this->Slack[which] = Infinity;
        const Phase gradient =
          this->GradientOf(this->Run(this->Form.LevelSlopes, phase), which, free);
        const Phase moved = phase - level / gradient.squaredNorm() * gradient;
        phase = moved.allFinite() ? moved : phase;
      }
    }
  }
  const std::vector<double>& levels = this->Run(this->Form.Levels, phase);
  for (int which = 0; which < this->Form.NumberOfSwitches; ++which)
  {
    if (this->SideOf(which) == Switched::AsTyped && std::abs(levels[which]) > 0)
    {
      this->SideOf(which) = levels[which] > 0 ? 1 : 0;
    }
  }
}

}
