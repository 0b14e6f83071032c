#pragma once

#include "core/dynamics/Solver.h"
#include "core/solvers/integration/Steppers.h"
#include "core/solvers/integration/Switching.h"

namespace hebbian
{

/// Follows one path with error-controlled steps, which turn implicit wherever the rule is stiff. A
/// step ends early where a weight meets or leaves a bound, and where the path meets a switch.
class Integrator
{
public:
  /// `tolerance` is one of those in Tolerances.h. The system must outlive this.
  Integrator(
    const DynamicalSystem& system, const StateVector& start, double direction, double tolerance);

  /// Takes one step. Returns false if the path cannot go on; Trouble() then says why.
  bool Advance();
  Stop Trouble() const { return this->Reason; }

  /// The last step runs from StepStart() to Time(). At rest, that is for ever.
  double StepStart() const { return this->Begin; }
  double Time() const { return this->Begin + this->Length; }
  double StepLength() const { return this->Length; }
  bool IsAtRest() const { return this->Length == Infinity; }
  /// Whether it rests where every neighbouring path decays.
  bool IsAtSink() const { return this->IsAtRest() && this->GrowthAtRest < 0; }
  bool EndsAtEvent() const { return this->HasEvent; }
  /// Whether that event changes the rate at a stroke, as a bound does and a mere kink does not.
  bool EndsAtJump() const;

  const StateVector& Previous() const { return this->Before; }
  const StateVector& Current() const { return this->Now; }
  const StateVector& Velocity() const { return this->Slope; }
  /// So long after the start of the last step.
  StateVector Within(double elapsed) const;
  StateVector At(double t) const { return this->Within(t - this->Begin); }

  /// Of the motion in this direction of time, on the present face; and on the present side of each
  /// switch, or else on the side that x lies on.
  StateMatrix JacobianAt(const StateVector& x, bool holdsSides = true) const;
  bool IsSliding() const { return this->Switches && this->Switches->IsSliding(); }

  Index Steps() const { return this->StepCount; }
  double Work() const { return this->Evaluations * this->System.Cost(); }

  /// When in the last step a weight first moves outward on or past a wall; else infinity.
  double ExitTime(const StateBox& box) const { return this->Begin + this->ExitWithin(box); }

private:
  ///@{
  /// Steps, in Integrator.cxx.
  StateVector FreeRate(const StateVector& x) const;
  StateVector RateOnFace(const StateVector& x) const;
  bool HasComeToRest();
  bool IsRunningAway() const;
  void ChooseMethod();
  double TryStep(StateVector& end, StateVector& endSlope);
  Stop TakeStep(StateVector& end, StateVector& endSlope);
  ///@}

  ///@{
  /// Bounds and switches, in Events.cxx.
  double Hair(int i) const;
  StateVector Pressures(const StateVector& x) const;
  void StartOnFace();
  double ExitWithin(const StateBox& box) const;
  bool IsReleased(const StateVector& x) const;
  double SwitchWithin(double end) const;
  bool ReachWall();
  void StopAtEvent();
  ///@}

  const DynamicalSystem& System;
  double Direction;
  double Tolerance;
  std::optional<Switching> Switches;

  Face Along;
  StateVector Before, SlopeBefore; ///< at the start of the last step
  StateVector Now, Slope;
  DenseOutput Dense;
  double Begin = 0;
  double Length = 0;
  double NextLength = 0;
  double LongestImplicit = Infinity;
  double StillSince = Infinity;
  double GrowthAtRest = 0;
  bool HasEvent = false;
  bool HasChangedFace = false;
  bool IsAtBound = false;
  std::optional<StateMatrix> Jacobian; ///< at Now, while the steps are implicit
  Index NextChoice = 15;               ///< the step at which to look at the stiffness again
  Index ImplicitSince = 0;
  Index StepCount = 0;
  mutable double Evaluations = 0;
  int StepsWithoutTime = 0;
  int ChecksAtPole = 0;
  Stop Reason = Stop::Completed;
};

}
