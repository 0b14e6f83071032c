#include "core/solvers/integration/Integrator.h"

namespace hebbian
{

Integrator::Integrator(
  const DynamicalSystem& system, const StateVector& start, double direction, double tolerance)
  : System(system)
  , Direction(direction)
  , Tolerance(tolerance)
  , Before(start)
  , Now(start)
{
  if (system.Field().NumberOfSwitches > 0)
  {
    this->Switches.emplace(system, direction);
  }
  this->StartOnFace();
  this->NextLength = FirstLength(system, this->Now, this->Slope);
}

StateVector Integrator::FreeRate(const StateVector& x) const
{
  this->Evaluations += this->IsSliding() ? 10 : 1;
  return this->Switches ? this->Switches->Rate(x, this->Along.Free) : this->System.Rate(x);
}

StateVector Integrator::RateOnFace(const StateVector& x) const
{
  StateVector rate = this->FreeRate(x);
  if (this->System.IsBoxed())
  {
    // A step that crosses a bound looks a little past it, where an equation need not be defined.
    if (!rate.allFinite())
    {
      rate = this->FreeRate(this->System.Bounds.Clamp(x));
    }
    for (int i = 0; i < this->System.Inputs; ++i)
    {
      rate[i] = this->Along.Free[i] ? rate[i] : 0;
    }
  }
  rate *= this->Direction;
  return rate;
}

StateMatrix Integrator::JacobianAt(const StateVector& x, bool holdsSides) const
{
  this->Evaluations += 1 + this->System.Size;
  const double* sides = this->Switches && holdsSides ? this->Switches->HeldSides() : nullptr;
  StateMatrix jacobian = this->Direction * this->System.Linearised(x, sides).Jacobian;
  for (int i = 0; i < this->System.Inputs; ++i)
  {
    if (!this->Along.Free[i])
    {
      jacobian.row(i).setZero();
      jacobian.col(i).setZero();
    }
  }
  return jacobian;
}

StateVector Integrator::Within(double elapsed) const
{
  return elapsed >= this->Length || this->IsAtRest()
    ? this->Now
    : this->System.Bounds.Clamp(this->Dense.At(elapsed));
}

// A path at a fixed point would otherwise be stepped for ever.
bool Integrator::HasComeToRest()
{
  if (this->Slope.isZero(0))
  {
    return true;
  }
  constexpr Index stepsPerCheck = 8;
  if (this->StepCount % stepsPerCheck != stepsPerCheck - 1)
  {
    return false;
  }
  const double stillSince = std::exchange(this->StillSince, Infinity);
  const StateVector still = StateVector::Zero(this->System.Size);
  StateVector allowed = still;
  FillAllowedErrors(
    this->System.Window, this->Tolerance, this->Now.data(), still.data(), allowed.data());
  const bool hasMoved = MaxNorm(this->Now - this->Before) > 1e3 * allowed.maxCoeff();
  const bool isRacing = MaxNorm(this->Slope.cwiseQuotient(this->System.Speeds)) > 1e4;
  this->ChecksAtPole = isRacing && !hasMoved ? this->ChecksAtPole + 1 : 0;
  if (hasMoved)
  {
    return false;
  }

  // Still means that moving the state by the steps' own error could cancel each rate, and all of
  // them at once.
  const Axes axes = this->System.AxesOf(this->Along.Free);
  const Linearisation local = { this->Slope, this->JacobianAt(this->Now) };
  const StateVector slack = 10 * local.Jacobian.cwiseAbs().lazyProduct(allowed);
  if (!(this->Slope.array().abs() <= slack.array()).all() ||
    (!this->IsSliding() && local.Jacobian.allFinite() &&
      MaxNorm(this->System.NewtonStep(local, axes)) > 20 * allowed.maxCoeff()))
  {
    return false;
  }
  // By a saddle, wait until any offset that a double can hold would have grown.
  this->StillSince = std::min(stillSince, this->Time());
  const std::vector<Eigenpair> modes = EigenpairsOf(Among(local.Jacobian, axes));
  const double growth = modes.empty() ? 0 : modes.front().Value.real();
  const double noise = 100 * this->Tolerance * local.Jacobian.norm();
  this->GrowthAtRest = std::abs(growth) > noise ? growth : 0;
  return this->GrowthAtRest <= 0 || growth * (this->Time() - this->StillSince) > 40;
}

// Back in time a variable flees from its resting value, and ever shorter steps would follow it.
bool Integrator::IsRunningAway() const
{
  const StateVector outside = this->Now - this->System.Window.Clamp(this->Now);
  for (int i = this->System.Inputs; i < this->System.Size; ++i)
  {
    if (std::abs(outside[i]) > 1e3 && this->JacobianAt(this->Now)(i, i) > 0)
    {
      return true;
    }
  }
  return false;
}

// Explicit steps are unstable past a length of 3.3 over the fastest rate of decay. Implicit ones
// take over near that length, and give way again unless they soon outgrow it.
void Integrator::ChooseMethod()
{
  const bool isDue = this->StepCount >= this->NextChoice;
  if (!isDue && !this->Jacobian)
  {
    return;
  }
  const StateMatrix jacobian = this->JacobianAt(this->Now);
  bool isImplicit = jacobian.allFinite() && !this->IsSliding();
  if (isDue)
  {
    const std::vector<Eigenpair> modes = EigenpairsOf(jacobian);
    const double growth = modes.empty() ? 0 : modes.front().Value.real();
    const double decay = modes.empty() ? 0 : -modes.back().Value.real();
    // A longer step would damp a growing mode that is still too small for error control to see.
    this->LongestImplicit = growth > RankTolerance * decay ? 1 / growth : Infinity;
    this->ImplicitSince = this->Jacobian ? this->ImplicitSince : this->StepCount;
    const bool isOnTrial = this->Jacobian && this->StepCount < this->ImplicitSince + 12;
    isImplicit &= isOnTrial ||
      std::min(this->NextLength, this->LongestImplicit) * decay > (this->Jacobian ? 2 : 1);
    this->NextChoice = this->StepCount + (isImplicit ? 4 : (this->Jacobian ? 64 : 24));
  }
  this->Jacobian = isImplicit ? std::optional(jacobian) : std::nullopt;
}

double Integrator::TryStep(StateVector& end, StateVector& endSlope)
{
  const int size = this->System.Size;
  if (this->Jacobian)
  {
    // The linear algebra costs more than the evaluations.
    this->Evaluations += 15;
    const auto rate = [&](const StateVector& x) { return this->RateOnFace(x); };
    const double error = TryRosenbrock(this->System, rate, this->Now,
      { this->Slope, *this->Jacobian }, this->NextLength, this->Tolerance, end, this->Dense);
    endSlope = rate(end);
    return error + 0 * endSlope.sum();
  }
  DormandPrince<double> method; // NOLINT: each part is set before it is read
  std::copy_n(this->Now.data(), size, method.From.data());
  std::copy_n(this->Slope.data(), size, method.Slopes[0].data());
  const double error = method.Try(
    [&](const auto& x, auto& slope)
    {
      end = StateVector::Map(x.data(), size);
      endSlope = this->RateOnFace(end);
      StateVector::Map(slope.data(), size) = endSlope;
    },
    this->NextLength, this->System.Window, this->Tolerance);
  method.Fill(this->Dense, size, this->NextLength, [](double value) { return value; });
  return error;
}

// Gives Completed if a step was taken, and otherwise the reason why not.
Stop Integrator::TakeStep(StateVector& end, StateVector& endSlope)
{
  this->ChooseMethod();
  double& length = this->NextLength;
  length = std::min(length, this->Jacobian ? this->LongestImplicit : Infinity);
  length /= std::max(1.0, 1.1 * this->System.StrideOf(this->Now, length * this->Slope));
  Stop failure = Stop::Stiff;
  for (bool isTaken = false; !isTaken;)
  {
    if (!(length > Negligible))
    {
      return failure;
    }
    const double error = this->TryStep(end, endSlope);
    if (!(error < Infinity))
    {
      failure = Stop::Undefined;
      length /= 5;
      continue;
    }
    const double stride = this->System.StrideOf(this->Now, end - this->Now);
    const double factor = StepFactorFor(error);
    length = std::min(length * std::clamp(std::min(factor, 0.9 / stride), 0.2, 5.0), 1e300);
    isTaken = error <= 1 && stride <= 1;
  }

  // Steps too short to move the clock mean a singularity, unless they soon grow again. A limit
  // needs no clock, and may first linger for ages beside a fixed point.
  constexpr int mostStepsWithoutTime = 400;
  const double clock = this->Tolerance > PathTolerance
    ? std::min(this->Begin, 1e3 / this->System.Speeds.maxCoeff())
    : this->Begin;
  const bool takesTime = clock + this->Dense.Length * 1e-2 > clock;
  this->StepsWithoutTime = takesTime ? 0 : this->StepsWithoutTime + 1;
  return end.allFinite() && this->StepsWithoutTime <= mostStepsWithoutTime ? Stop::Completed
                                                                           : failure;
}

bool Integrator::Advance()
{
  const auto fail = [&](Stop reason)
  {
    const bool isHuge = this->System.DistanceOut(this->Now) > BlowUpDistance ||
      MaxNorm(this->Slope) > 1e100 * this->System.Speeds.maxCoeff();
    this->Reason = isHuge && this->StepCount > 0 ? Stop::BlewUp : reason;
    return false;
  };
  if (this->Direction < 0 && (this->IsAtBound || this->IsRunningAway()))
  {
    this->Reason = this->IsAtBound ? Stop::AtBound : Stop::BlewUp;
    return false;
  }
  // Steps that go nowhere at great speed are chattering across a pole.
  if (!this->Slope.allFinite() || this->ChecksAtPole > 50)
  {
    return fail(Stop::Undefined);
  }
  const bool isAtRest = this->HasComeToRest();
  this->Begin = this->Time();
  this->Length = isAtRest ? Infinity : 0;
  this->HasEvent = false;
  this->Before = this->Now;
  if (isAtRest)
  {
    return true;
  }
  StateVector end;
  StateVector endSlope;
  if (const Stop reason = this->TakeStep(end, endSlope); reason != Stop::Completed)
  {
    return fail(reason);
  }

  ++this->StepCount;
  this->Now = end;
  this->SlopeBefore = std::exchange(this->Slope, endSlope);
  this->Length = this->Dense.Length;
  if (this->System.IsBoxed() || this->Switches)
  {
    this->StopAtEvent();
  }
  return true;
}

}
