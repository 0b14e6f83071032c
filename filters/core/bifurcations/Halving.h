#pragma once

#include "core/bifurcations/Census.h"

namespace hebbian
{

/// The row's censuses and others between them, so close that each matches the next or is marked
/// otherwise. `isThorough` also looks for changes that leave two neighbours alike; without it, the
/// first concern is the number of stable points.
std::vector<Census> CensusesAlong(
  const Family& family, const std::vector<Census>& row, bool isThorough);

/// Fills in the censuses between the first and the last of a row, whose values are set.
void FillRow(const Family& family, std::vector<Census>& row);

}
