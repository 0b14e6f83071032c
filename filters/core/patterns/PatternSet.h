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

/// Centres or standardizes the rows in place. Throws InputError, which names the column.
void Preprocess(PatternList& patterns, const std::vector<std::string>& names, int preprocessing);

/// Gives the parameters the table, with its number of inputs and its second and third moments.
void TakeMoments(PatternList patterns, int inputs, Parameters& parameters);

}
