#pragma once

#include "core/base/Weights.h"
#include "core/dynamics/Parameters.h"

#include <string>
#include <vector>

namespace hebbian
{

/// The values of the property Preprocessing.
enum class Preprocessing
{
  Raw = 0,
  Centered = 1,
  Standardized = 2
};

/// Rows of input values, with as many columns as the neuron has inputs.
using PatternRows =
  Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;

/// Centres or standardizes the rows in place. Throws InputError, which names the column.
void Preprocess(PatternRows rows, const std::vector<std::string>& names, int preprocessing);

/// Gives the parameters the rows' number of inputs and their second and third moments.
void TakeMoments(const PatternRows& rows, Parameters& parameters);

}
