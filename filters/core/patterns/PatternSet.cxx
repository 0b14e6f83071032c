#include "core/patterns/PatternSet.h"

#include "core/base/Error.h"

#include <algorithm>

namespace hebbian
{

void Preprocess(PatternList& patterns, const std::vector<std::string>& names, int preprocessing)
{
  const auto kind = static_cast<Preprocessing>(preprocessing);
  Eigen::Map<Eigen::Matrix3Xd> inputs(
    patterns.Rows[0].data(), 3, static_cast<Index>(patterns.Rows.size()));
  for (int i = 0; i < static_cast<int>(names.size()); ++i)
  {
    auto column = inputs.row(i);
    const std::string which = Text("Column", i + 1, " (\"", names[i], "\")");
    const double largest = column.cwiseAbs().maxCoeff();
    if (largest > 1e49 || (largest > 0 && largest < 1e-49))
    {
      throw InputError(which, " has values of size ", largest,
        "; its largest must be between 1e-49 and 1e49. Give it in other units.");
    }
    const bool isConstant = column.minCoeff() == column.maxCoeff();
    if (kind == Preprocessing::Standardized && isConstant)
    {
      throw InputError(which, " is constant, so Preprocessing = Standardized cannot scale it to ",
        "unit variance. Choose another column, or Raw or Centered.");
    }
    if (kind != Preprocessing::Raw)
    {
      const double mean = patterns.MeanOf([&](const Vector& u) { return u[i]; });
      column.array() -= isConstant ? double{ column[0] } : mean;
    }
    if (kind == Preprocessing::Standardized)
    {
      column /= std::sqrt(patterns.MeanOf([&](const Vector& u) { return u[i] * u[i]; }));
    }
  }
}

void TakeMoments(PatternList patterns, int inputs, Parameters& parameters)
{
  const auto second = [&](int i, int j)
  { return j < inputs ? patterns.MeanOf([&](const Vector& u) { return u[i] * u[j]; }) : 0; };
  parameters.NumberOfInputs = inputs;
  parameters.UseCorrelationMatrix = true;
  parameters.CorrelationMatrix = { second(0, 0), second(1, 1), second(2, 2), second(0, 1),
    second(1, 2), second(0, 2) };
  const std::array<double, 6>& q = parameters.CorrelationMatrix;
  parameters.Correlation = q[3] == 0 ? 0 : q[3] / std::sqrt(q[0] * q[1]);

  parameters.ThirdMoments.assign(27, 0.0);
  for (int i = 0; i < inputs; ++i)
  {
    for (int j = i; j < inputs; ++j)
    {
      for (int k = j; k < inputs; ++k)
      {
        const double moment = patterns.MeanOf([&](const Vector& u) { return u[i] * u[j] * u[k]; });
        std::array<int, 3> at = { i, j, k };
        do
        {
          parameters.ThirdMoments[9 * at[0] + 3 * at[1] + at[2]] = moment;
        } while (std::next_permutation(at.begin(), at.end()));
      }
    }
  }
  parameters.Table = std::make_shared<PatternList>(std::move(patterns));
}

}
