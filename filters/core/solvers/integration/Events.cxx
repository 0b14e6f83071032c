// Where an Integrator's step meets a bound or a switch.
#include "core/math/Roots.h"
#include "core/solvers/integration/Integrator.h"

namespace hebbian
{

// The least distance from a wall that the steps can resolve.
double Integrator::Hair(int i) const
{
  return 10 * this->Tolerance * std::min(this->System.Bounds.Width()[i], 2.0);
}

// The rates before any bound acts. At a singular wall, such as that of sqrt(w), a weight may be
// pushed off only to rest within a hair of it. Its rate is then given as zero, which holds it on
// the wall, provided that the other rates do not feel the difference.
StateVector Integrator::Pressures(const StateVector& x) const
{
  StateVector rate = this->FreeRate(x);
  for (const int i : this->System.Field().IntricateAxes)
  {
    if (this->System.Bounds.IsLeaving(i, x[i], -rate[i]))
    {
      StateVector inside = x;
      inside[i] += std::copysign(this->Hair(i), rate[i]);
      StateVector beside = this->FreeRate(inside);
      const bool turns = (std::exchange(beside[i], rate[i]) < 0) != (rate[i] < 0);
      const StateVector felt =
        (beside - rate).array().abs() / (rate.array().abs() + this->System.Speeds.array());
      rate[i] = turns && felt.maxCoeff() <= 1e3 * this->Tolerance ? 0 : rate[i];
    }
  }
  return rate;
}

void Integrator::StartOnFace()
{
  this->Along = { AllWeights(this->System.Inputs), {} };
  if (this->Switches)
  {
    this->Switches->Choose(this->Now, this->Along.Free);
  }
  // Back in time no weight is held: the path ends where it meets a bound.
  if (this->Direction > 0 && this->System.IsBoxed())
  {
    this->Along = this->System.FaceAlong(this->Now, this->Pressures(this->Now));
  }
  if (this->Switches)
  {
    this->Switches->Settle(this->Now, this->Along.Free);
  }
  this->Slope = this->RateOnFace(this->Now);
}

double Integrator::ExitWithin(const StateBox& box) const
{
  double first = Infinity;
  for (int i = 0; i < this->System.Inputs && !this->IsAtRest(); ++i)
  {
    if (box.IsLeaving(i, this->Before[i], this->SlopeBefore[i]))
    {
      return 0;
    }
    const auto weight = [&](double t) { return this->Dense.At(t)[i]; };
    const auto isOutside = [&](double w) { return w > box.Upper[i] || w < box.Lower[i]; };
    double from = 0;
    double to = this->Length;
    double outward = this->Slope[i];
    // A weight that turns within the step can graze a wall and be back inside by its end.
    const double reach = this->Length * this->SlopeBefore[i];
    if (reach * this->Slope[i] < 0 &&
      (isOutside(this->Before[i] + reach) || isOutside(this->Now[i])))
    {
      const double turn = Onset(
        [&](double t) { return this->RateOnFace(this->Dense.At(t))[i] * reach <= 0; }, from, to);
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

bool Integrator::IsReleased(const StateVector& x) const
{
  const StateVector rate = this->Pressures(x);
  bool isReleased = false;
  for (int i = 0; i < this->System.Inputs; ++i)
  {
    isReleased |= !this->Along.Free[i] && this->Along.Outward(i) * rate[i] < 0;
  }
  return isReleased;
}

// When, up to `end`, the path first crosses a switch or a held weight's drift turns inward. Neither
// plays a part in choosing the step, so they get a closer look.
double Integrator::SwitchWithin(double end) const
{
  const bool isHeld = this->Along.Free != AllWeights(this->System.Inputs);
  const auto hasTurned = [&](double t)
  {
    const StateVector x = this->Within(t);
    this->Evaluations += 1;
    return (this->Switches && this->Switches->HasCrossed(x)) || (isHeld && this->IsReleased(x));
  };
  constexpr int looks = 4;
  for (int look = 1; look <= looks && (isHeld || this->Switches); ++look)
  {
    if (hasTurned(end * look / looks))
    {
      return Onset(hasTurned, end * (look - 1) / looks, end * look / looks);
    }
  }
  return Infinity;
}

// Where a rate goes as a root of the gap, ever shorter steps would be taken to close it.
bool Integrator::ReachWall()
{
  const StateBox& bounds = this->System.Bounds;
  bool hasReached = false;
  for (int i = 0; i < this->System.Inputs; ++i)
  {
    StateVector onWall = this->Now;
    onWall[i] =
      this->Now[i] > (bounds.Lower[i] + bounds.Upper[i]) / 2 ? bounds.Upper[i] : bounds.Lower[i];
    const double gap = onWall[i] - this->Now[i];
    const bool isDue =
      gap * this->Slope[i] > 0 && gap / this->Slope[i] < this->Tolerance * this->Time();
    const bool isBeside = gap != 0 && std::abs(gap) < this->Hair(i) && this->Direction > 0 &&
      this->FreeRate(onWall)[i] * gap < 0;
    if ((isDue || isBeside) && this->Direction * this->Pressures(onWall)[i] * gap >= 0)
    {
      this->Now = onWall;
      hasReached = true;
    }
  }
  return hasReached;
}

bool Integrator::EndsAtJump() const
{
  const auto hasJump = [&]
  {
    const Enclosures rates =
      this->System.RatesOver(StateBox::Around(this->Now, StalledTolerance).Intervals());
    return std::any_of(rates.begin(), rates.end(),
      [](const Enclosure& rate) { return rate.Flaws > Enclosure::Kink; });
  };
  return this->HasEvent && (this->HasChangedFace || this->IsSliding() || hasJump());
}

void Integrator::StopAtEvent()
{
  const StateBox& bounds = this->System.Bounds;
  const bool isBoxed = this->System.IsBoxed();
  const double exit = isBoxed ? this->ExitWithin(bounds) : Infinity;
  const double event = std::min(exit, this->SwitchWithin(std::min(exit, this->Length)));
  this->Now = bounds.Clamp(this->Within(event));
  this->IsAtBound = event < Infinity ? event == exit : isBoxed && this->ReachWall();
  this->HasEvent = event < Infinity || this->IsAtBound;
  this->Length = std::min(event, this->Length);
  if (this->HasEvent)
  {
    const WeightSet free = this->Along.Free;
    this->StartOnFace();
    this->HasChangedFace = this->IsAtBound || this->Along.Free != free;
  }
  else if (this->Switches)
  {
    this->Switches->Settle(this->Now, this->Along.Free);
    this->Now = bounds.Clamp(this->Now);
    this->Slope = this->RateOnFace(this->Now);
  }
}

}
