#pragma once

#include "core/Model.h"
#include "core/analysis/PathMaker.h"
#include "core/rules/RuleList.h"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_real_distribution.hpp>

#include <vector>

namespace hebbian::testing_models
{

/// Seeded random cases, the same with any standard library.
class Dice
{
public:
  double Between(double lower, double upper)
  {
    return boost::random::uniform_real_distribution<double>(lower, upper)(this->Engine);
  }

  Vector Within(const Box& box, int inputs)
  {
    Vector w = Vector::Zero();
    for (int i = 0; i < inputs; ++i)
    {
      w[i] = this->Between(box.Lower[i], box.Upper[i]);
    }
    return w;
  }

  /// A model with a positive definite Q. Custom keeps its default equation, which is Oja's rule.
  Parameters ModelOf(int rule, int inputs)
  {
    Parameters given;
    given.Rule = rule;
    given.NumberOfInputs = inputs;
    given.Alpha = this->Between(0.5, 2);
    given.WeightBounds = { this->Between(-0.5, 0), this->Between(0.5, 1.5) };
    given.UseCorrelationMatrix = true;
    for (std::size_t k = 0; k < 3; ++k)
    {
      given.CorrelationMatrix[k] = this->Between(1, 1.5);
      given.CorrelationMatrix[3 + k] = this->Between(-0.45, 0.45);
    }
    return given;
  }

private:
  boost::random::mt19937 Engine{ 1982 };
};

struct Path
{
  std::vector<Vector> Points;
  std::vector<double> Times;
  PathReport Report;
};

/// Measures the path, then draws it.
inline Path PathOf(const Model& model, const Vector& start, const PathSettings& settings)
{
  const PathMaker maker(model, settings);
  const Index size = maker.Make(start, {}).Size;
  Path path = { std::vector<Vector>(size), std::vector<double>(size), {} };
  path.Report = maker.Make(start, { size, path.Points.front().data(), path.Times.data() });
  return path;
}

/// Settings that reach the given time, which may be negative, and never cut the path.
inline PathSettings Until(double time, int steps = 1)
{
  PathSettings settings;
  settings.NumberOfSteps = steps;
  settings.TimeStep = std::abs(time) / steps;
  settings.Direction = time > 0 ? PathSettings::Forward : PathSettings::Backward;
  settings.StopAtWindow = false;
  return settings;
}

inline Vector EndOf(const Model& model, const Vector& start, double time)
{
  return PathOf(model, start, Until(time)).Points.back();
}

}
