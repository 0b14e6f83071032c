#pragma once

#include "core/base/Weights.h"
#include "core/base/Wide.h"

#include <vector>

namespace hebbian
{

/// Input patterns, and how often each occurs.
struct PatternList
{
  std::vector<Vector> Rows;
  std::vector<double> Frequencies; ///< relative to each other; none if all are equal

  double FrequencyOf(std::size_t row) const
  {
    return this->Frequencies.empty() ? 1 : this->Frequencies[row];
  }

  /// Extra digits keep a mean of a million rows good to the last bit of a double.
  template <class Term>
  double MeanOf(const Term& term) const
  {
    Wide sum = 0;
    Wide total = 0;
    for (std::size_t row = 0; row < this->Rows.size(); ++row)
    {
      sum += Wide(this->FrequencyOf(row)) * term(this->Rows[row]);
      total += this->FrequencyOf(row);
    }
    return static_cast<double>(sum / total);
  }
};

}
