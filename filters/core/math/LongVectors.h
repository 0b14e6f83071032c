#pragma once

#include "core/base/Weights.h"

namespace hebbian
{

///@{
/// Loops that use the widest vectors of the machine, where Eigen's are fixed when it is compiled.
/// They give the same bits at every width.
double DotProduct(const double* a, const double* b, Index count);
void AddMultiple(double factor, const double* values, Index count, double* sums);
///@}

}
