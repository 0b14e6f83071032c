#pragma once

#include "core/jobs/Job.h"

namespace hebbian
{

/// Every source and filter.
const std::vector<Job>& JobList();

}
