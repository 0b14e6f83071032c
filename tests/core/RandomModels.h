#pragma once

#include "core/analysis/PathMaker.h"
#include "core/model/Model.h"
#include "core/rules/RuleList.h"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_real_distribution.hpp>

#include <string_view>
#include <vector>

namespace hebbian::testing_models
{

inline int RuleNamed(std::string_view name)
{
  const std::vector<RuleEntry>& rules = RuleList();
  const auto entry = std::find_if(
    rules.begin(), rules.end(), [&](const RuleEntry& rule) { return rule.Name == name; });
  return static_cast<int>(entry - rules.begin());
}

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

  /// The same with close eigenvalues: equally correlated inputs, whose Q is then disturbed by as
  /// little as a rounding error, or estimated from a sample.
  Parameters NearlyDegenerateModelOf(int rule, int inputs)
  {
    Parameters given = this->ModelOf(rule, inputs);
    const double q = this->Between(-0.45, 0.6);
    Matrix matrix = Matrix::Constant(q) + (1 - q) * Matrix::Identity();
    Matrix noise = Matrix::Zero();
    if (this->Between(0, 1) < 0.5)
    {
      const double size = std::pow(10, this->Between(-16, -1));
      noise = Matrix::NullaryExpr([&] { return this->Between(-size, size); });
      matrix += noise + noise.transpose();
    }
    else
    {
      const Matrix mixing = SquareRoot(SpectrumOf(matrix, AllWeights(3)));
      const auto rows = static_cast<int>(std::pow(10, this->Between(1.5, 3.5)));
      for (int row = 0; row < rows; ++row)
      {
        const Vector pattern = mixing * this->Within(Box::Cube(3, -1, 1), 3);
        noise += 3 * pattern * pattern.transpose();
      }
      matrix = noise / rows;
    }
    given.CorrelationMatrix = { matrix(0, 0), matrix(1, 1), matrix(2, 2), matrix(0, 1),
      matrix(1, 2), matrix(0, 2) };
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
