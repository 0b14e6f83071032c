#pragma once

#include "core/base/Limits.h"
#include "core/dynamics/Rule.h"

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace hebbian
{

/// A checked, immutable model: a rule, its Q and its window.
class Model
{
public:
  /// Throws InputError.
  explicit Model(Parameters parameters);

  const Parameters& GetParameters() const { return this->Values; }
  const RuleEquation& GetEquation() const { return *this->Made->Equation; }
  const Solver& GetSolver() const { return *this->Made->Solution; }
  const Description& About() const { return this->Made->About; }
  int Inputs() const { return this->Values.NumberOfInputs; }
  double Tau() const { return this->Values.Tau; }
  bool IsFromTable() const { return !this->Values.ThirdMoments.empty(); }

  Box Window() const;
  Grid GridOf(Index resolution) const { return { this->Window(), this->Inputs(), resolution }; }

  /// The weights at a point that the user gave as `property`. Throws InputError.
  Vector Start(const char* property, const double* point) const;

  /// The scalar parameters that can change the flow.
  std::vector<Constant> Variables() const;

  /// The rule and its parameters, for a figure. It leaves out those that are varied.
  std::string Caption(const std::set<std::string>& varied = {}) const;

  /// What one of the solver's outcomes means, for a legend.
  std::string OutcomeLabel(int outcome) const;

  /// A round time step in which the weights change by about a tenth.
  double SuitableTimeStep() const;

  std::vector<std::string> Warnings() const;

  Limits GetLimits() const { return { this->Values.MemoryLimit, this->Values.WorkLimit }; }

private:
  Parameters Values;
  std::shared_ptr<const Rule> Made;
};

}
