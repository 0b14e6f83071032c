#pragma once

#include "core/bifurcations/Census.h"

namespace hebbian
{

/// Censuses from `first` up to but not including `last`, so close that each matches the next or is
/// marked otherwise. `isThorough` also looks for changes that leave the two ends alike.
std::vector<Census> CensusesBetween(
  const Family& family, const Census& first, const Census& last, bool isThorough);

}
