#include "core/solvers/Integrator.h"

#include "core/math/Roots.h"
#include "core/solvers/Stepper.h"

namespace hebbian
{

Integrator::Integrator(const RuleEquation& rule, const State& start, double direction, Aim aim)
  : Dynamics(rule)
  , Direction(direction)
  , Purpose(aim)
  // Per step. The first leaves whole paths good to 1e-9.
  , Tolerance(aim == ForPath ? 2e-11 : 1e-7)
  // Back in time a threshold flees from its resting value, and ever shorter steps would follow it.
  , RunawayThreshold(direction < 0 ? 1e3 * std::max(1.0, start.Threshold) : Infinity)
  , Method(std::make_unique<Stepper>(this->Tolerance))
  , Now(PhaseOf(start))
{
  this->StartOnFace();
  const double guess = 0.01 * this->Now.cwiseAbs().maxCoeff() / this->Slope.cwiseAbs().maxCoeff();
  this->NextLength = guess > Stepper::Negligible ? std::min(guess, 0.01) : 0.01;
}

Integrator::~Integrator() = default;

void Integrator::StartOnFace()
{
  const RuleEquation& rule = this->Dynamics;
  // Back in time no weight is held: the path ends where it meets a bound.
  this->Along = this->Direction < 0
    ? Face{ AllWeights(rule.Inputs), {} }
    : FaceAlong(this->Now.head<3>(), RateAt(rule, this->Now).head<3>(), rule.Bounds, rule.Inputs);
  this->Slope = this->RateOnFace(this->Now);
}

Phase Integrator::RateOnFace(const Phase& phase) const
{
  const RuleEquation& rule = this->Dynamics;
  Phase rate = RateAt(rule, phase);
  if (rule.IsBoxed())
  {
    // A step that crosses a bound looks a little past it, where an equation need not be defined.
    if (!rate.allFinite())
    {
      rate = RateAt(rule, PhaseOf({ rule.Bounds.Clamp(phase.head<3>()), phase[3] }));
    }
    for (int i = 0; i < rule.Inputs; ++i)
    {
      rate[i] = this->Along.Free[i] ? rate[i] : 0;
    }
  }
  return this->Direction * rate;
}

State Integrator::Within(double elapsed) const
{
  if (elapsed >= this->Length || this->IsAtRest())
  {
    return this->Current();
  }
  State state = StateOf(this->Method->At(elapsed));
  state.Weights = this->Dynamics.Bounds.Clamp(state.Weights);
  return state;
}

double Integrator::ExitWithin(const Box& box) const
{
  double first = Infinity;
  for (int i = 0; i < this->Dynamics.Inputs && !this->IsAtRest(); ++i)
  {
    if (box.IsLeaving(i, this->Before[i], this->SlopeBefore[i]))
    {
      return 0;
    }
    const auto weight = [&](double t) { return this->Method->At(t)[i]; };
    const auto isOutside = [&](double w) { return w > box.Upper[i] || w < box.Lower[i]; };
    double from = 0;
    double to = this->Length;
    double outward = this->Slope[i];
    // A weight that turns within the step can graze a wall and be back inside by its end.
    const double reach = this->Length * this->SlopeBefore[i];
    if (this->SlopeBefore[i] * this->Slope[i] < 0 &&
      (isOutside(this->Before[i] + reach) || isOutside(this->Now[i])))
    {
      const double turn = Onset(
        [&](double t) { return this->RateOnFace(this->Method->At(t))[i] * reach <= 0; }, from, to);
      const bool grazes = isOutside(weight(turn)) && box.IsLeaving(i, weight(turn), reach);
      (grazes ? to : from) = turn;
      outward = grazes ? reach : outward;
    }
    const double end = to == this->Length ? this->Now[i] : weight(to);
    if (isOutside(end) && box.IsLeaving(i, end, outward))
    {
      first = std::min(
        first, Onset([&](double t) { return box.IsLeaving(i, weight(t), outward); }, from, to));
    }
  }
  return first;
}

bool Integrator::IsReleased(const State& state) const
{
  const Phase rate = RateAt(this->Dynamics, PhaseOf(state));
  bool isReleased = false;
  for (int i = 0; i < this->Dynamics.Inputs; ++i)
  {
    isReleased |= !this->Along.Free[i] && this->Along.Outward(i) * rate[i] < 0;
  }
  return isReleased;
}

void Integrator::StopAtEvent()
{
  const Box& bounds = this->Dynamics.Bounds;
  double event = this->ExitWithin(bounds);
  const double end = std::min(event, this->Length);
  const auto isReleased = [&](double t) { return this->IsReleased(this->Within(t)); };
  if (this->Along.Free != AllWeights(this->Dynamics.Inputs))
  {
    // Held weights play no part in choosing the step, so their drifts get a closer look.
    constexpr int looks = 4;
    for (int look = 1; look <= looks; ++look)
    {
      if (isReleased(end * look / looks))
      {
        event = Onset(isReleased, end * (look - 1) / looks, end * look / looks);
        break;
      }
    }
  }
  this->HasEvent = event < Infinity;
  State state = this->Within(event);
  state.Weights = bounds.Clamp(state.Weights);
  this->Now = PhaseOf(state);
  if (this->HasEvent)
  {
    this->Length = event;
    this->StartOnFace();
  }
}

Eigen::Matrix4d Integrator::Jacobian() const
{
  return this->Direction *
    JacobianAt(this->Dynamics, this->Now, this->Along.Free,
      Largest(this->Now.head<3>()) + Stepper::Negligible);
}

// Explicit steps stay short at a fixed point, so a long time there would pass for stiffness.
bool Integrator::HasComeToRest()
{
  if (this->Slope.isZero(0))
  {
    return true;
  }
  constexpr Index stepsPerCheck = 16;
  const double size = this->Now.cwiseAbs().maxCoeff();
  if (this->StepCount % stepsPerCheck != stepsPerCheck - 1)
  {
    return false;
  }
  const Phase moved = this->IsStiff ? Phase(this->Now - this->Before) : this->Length * this->Slope;
  if (moved.cwiseAbs().maxCoeff() > 1e3 * this->Tolerance * size + Stepper::Negligible)
  {
    this->StillSince = Infinity;
    return false;
  }

  const RuleEquation& rule = this->Dynamics;
  const Eigen::Matrix4d jacobian = this->Jacobian();
  // Still means that moving the state by the solver's own error could cancel each rate.
  const Phase slack = 10 *
    (jacobian.cwiseAbs() * (this->Tolerance * this->Now.cwiseAbs()) +
      (Stepper::SmallShare * this->Tolerance * size + Stepper::Negligible) *
        (-jacobian.diagonal()).cwiseMax(0));
  if (!(this->Slope.array().abs() <= slack.array()).all())
  {
    this->StillSince = Infinity;
    return false;
  }
  // By a saddle, wait until any offset that a double can hold would have grown.
  this->StillSince = std::min(this->StillSince, this->Time());
  const std::vector<double> rates =
    GrowthRatesOf(rule, jacobian, this->Along.Free, 100 * this->Tolerance * jacobian.norm());
  const double growth = rates.empty() ? 0 : *std::max_element(rates.begin(), rates.end());
  return growth <= 0 || growth * (this->Time() - this->StillSince) > 40;
}

// Gives Completed if a step was taken, and otherwise the reason why not.
Stop Integrator::TakeStep()
{
  // Explicit steps are unstable past a length of 3.3 over the fastest rate.
  constexpr Index stepsPerCheck = 64;
  if (this->Purpose == ForLimit && this->StepCount % stepsPerCheck == stepsPerCheck - 1)
  {
    this->IsStiff = this->NextLength * StiffnessOf(this->Jacobian()) > 2;
  }
  const Eigen::Matrix4d jacobian = this->IsStiff ? this->Jacobian() : Eigen::Matrix4d::Zero();
  this->IsStiff &= jacobian.allFinite();

  Stop failure = Stop::Stiff;
  const auto rate = [&](const Phase& phase)
  {
    Phase value = this->RateOnFace(phase);
    failure = std::isfinite(value.sum()) ? failure : Stop::Undefined;
    return value;
  };
  Stepper& method = *this->Method;
  do
  {
    if (!(this->NextLength > Stepper::Negligible))
    {
      return failure;
    }
    // The linear algebra of an implicit step costs more than its evaluations.
    this->Evaluations += this->IsStiff ? 40 : 6;
  } while (!(this->IsStiff ? method.TryStiffStep(rate, jacobian, this->Now, this->NextLength)
                           : method.TryStep(rate, this->Now, this->Slope, this->NextLength)));
  this->NextLength = std::min(this->NextLength, 1e300);

  // Steps too short to move the clock mean a singularity, unless they soon grow again.
  constexpr int mostStepsWithoutTime = 400;
  const bool takesTime = this->Begin + method.Length() * 1e-2 > this->Begin;
  this->StepsWithoutTime = takesTime ? 0 : this->StepsWithoutTime + 1;
  return method.End().allFinite() && this->StepsWithoutTime <= mostStepsWithoutTime
    ? Stop::Completed
    : failure;
}

bool Integrator::Advance()
{
  const auto fail = [&](Stop reason)
  {
    const bool isHuge =
      this->Now.cwiseAbs().maxCoeff() > HugeWeight || this->Slope.cwiseAbs().maxCoeff() > 1e100;
    this->Reason = isHuge && this->StepCount > 0 ? Stop::BlewUp : reason;
    return false;
  };
  if (this->HasEvent && this->Direction < 0)
  {
    this->Reason = Stop::AtBound;
    return false;
  }
  if (std::abs(this->Now[3]) > this->RunawayThreshold)
  {
    return fail(Stop::BlewUp);
  }
  if (!this->Slope.allFinite())
  {
    return fail(Stop::Undefined);
  }
  const bool isAtRest = this->HasComeToRest();
  this->Begin = this->Time();
  this->Length = isAtRest ? Infinity : 0;
  this->HasEvent = false;
  if (isAtRest)
  {
    return true;
  }
  if (const Stop reason = this->TakeStep(); reason != Stop::Completed)
  {
    return fail(reason);
  }

  ++this->StepCount;
  this->Before = std::exchange(this->Now, this->Method->End());
  this->SlopeBefore = std::exchange(this->Slope, this->Method->EndSlope());
  this->Length = this->Method->Length();
  if (this->Dynamics.IsBoxed())
  {
    this->StopAtEvent();
  }
  return true;
}

}
