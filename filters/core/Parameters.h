#pragma once

#include <array>
#include <string>
#include <vector>

namespace hebbian
{

/// The model's properties as the user set them, not yet checked.
struct Parameters
{
  int Rule = 2;
  double Correlation = -0.4;
  double Alpha = 1;
  double Tau = 1;
  std::array<double, 2> WeightBounds = { 0, 1 };
  int NumberOfInputs = 2;
  bool UseCorrelationMatrix = false;
  std::array<double, 6> CorrelationMatrix = { 1, 1, 1, 0, 0, 0 };
  double ThresholdTau = 0.1;
  std::string Equation = "Qwi - alpha*wQw*wi";
  double A = 1;
  double B = 0;
  double C = 0;
  bool ClipToBounds = false;
  bool AutomaticWindow = true;
  std::array<double, 6> Window = { -1.5, 1.5, -1.5, 1.5, -1.5, 1.5 };
  double MemoryLimit = 4;
  double WorkLimit = 5;

  /// The 27 means <ui uj uk> of a table of patterns; empty where the model has no table.
  std::vector<double> ThirdMoments;
};

/// The property to blame for Q.
inline const char* SourceOfQ(const Parameters& given)
{
  return given.UseCorrelationMatrix ? "CorrelationMatrix" : "Correlation";
}

/// Calls visit(name, member) for each parameter.
template <class ParametersType, class Visitor>
void VisitParameters(ParametersType& parameters, Visitor&& visit)
{
  visit("Rule", parameters.Rule);
  visit("Correlation", parameters.Correlation);
  visit("Alpha", parameters.Alpha);
  visit("Tau", parameters.Tau);
  visit("WeightBounds", parameters.WeightBounds);
  visit("NumberOfInputs", parameters.NumberOfInputs);
  visit("UseCorrelationMatrix", parameters.UseCorrelationMatrix);
  visit("CorrelationMatrix", parameters.CorrelationMatrix);
  visit("ThresholdTau", parameters.ThresholdTau);
  visit("Equation", parameters.Equation);
  visit("A", parameters.A);
  visit("B", parameters.B);
  visit("C", parameters.C);
  visit("ClipToBounds", parameters.ClipToBounds);
  visit("AutomaticWindow", parameters.AutomaticWindow);
  visit("Window", parameters.Window);
  visit("MemoryLimit", parameters.MemoryLimit);
  visit("WorkLimit", parameters.WorkLimit);
  visit("ThirdMoments", parameters.ThirdMoments);
}

}
