#pragma once

#include "core/solvers/Face.h"
#include "core/solvers/Jacobian.h"

#include <memory>

namespace hebbian
{

class Stepper;

/// Follows a rule with error-controlled steps. A step ends early where a weight meets or leaves a
/// bound.
class Integrator
{
public:
  /// A path is followed closely. A limit only has to fall on the right side of a separatrix, but
  /// may be far off in time, so its steps turn implicit where the rule is stiff.
  enum Aim
  {
    ForPath,
    ForLimit
  };

  Integrator(const RuleEquation& rule, const State& start, double direction, Aim aim);
  ~Integrator();
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;

  /// Takes one step. Returns false if the path cannot go on; Trouble() then says why.
  bool Advance();
  Stop Trouble() const { return this->Reason; }

  /// The last step runs from StepStart() to Time(). At rest, that is for ever.
  double StepStart() const { return this->Begin; }
  double Time() const { return this->Begin + this->Length; }
  bool IsAtRest() const { return this->Length == Infinity; }
  bool EndsAtEvent() const { return this->HasEvent; }

  State Current() const { return StateOf(this->Now); }
  State At(double t) const { return this->Within(t - this->Begin); }
  Vector Velocity() const { return this->Slope.head<3>(); }
  Index Steps() const { return this->StepCount; }
  double Work() const { return this->Evaluations; }

  /// When in the last step a weight first moves outward on or past a wall; else infinity.
  double ExitTime(const Box& box) const { return this->Begin + this->ExitWithin(box); }

private:
  Phase RateOnFace(const Phase& phase) const;
  State Within(double elapsed) const;
  double ExitWithin(const Box& box) const;
  bool IsReleased(const State& state) const;
  void StartOnFace();
  void StopAtEvent();
  bool HasComeToRest();
  Eigen::Matrix4d Jacobian() const;
  Stop TakeStep();

  const RuleEquation& Dynamics;
  double Direction;
  Aim Purpose;
  double Tolerance;
  double RunawayThreshold;
  std::unique_ptr<Stepper> Method;

  Face Along;
  Phase Before, SlopeBefore; ///< at the start of the last step
  Phase Now, Slope;
  double Begin = 0;
  double Length = 0;
  double NextLength = 0;
  double StillSince = Infinity;
  bool HasEvent = false;
  bool IsStiff = false;
  Index StepCount = 0;
  double Evaluations = 0;
  int StepsWithoutTime = 0;
  Stop Reason = Stop::Completed;
};

}
