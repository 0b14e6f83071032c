#include "core/base/Limits.h"

#include "core/base/Checks.h"

#include <algorithm>
#include <iomanip>

namespace hebbian
{

void Limits::CheckMemory(double bytes, const std::string& remedy) const
{
  // Far below 2^63, so that no count that passes here can overflow.
  constexpr double addressable = 1 << 20;
  const double gibibytes = bytes / (1 << 30);
  if (!(gibibytes <= std::min(this->MemoryLimit, addressable)))
  {
    throw InputError(std::setprecision(3), "The output would take about ", gibibytes,
      " GiB per process, more than ", this->MemoryLimit > addressable ? "any " : "",
      "MemoryLimit (", this->MemoryLimit, " GiB) allows. Lower ", remedy,
      ", or raise MemoryLimit.");
  }
}

void Limits::CheckWork(double steps, const std::string& remedy) const
{
  const double billions = steps / 1e9;
  if (!(billions <= this->WorkLimit))
  {
    throw InputError(std::setprecision(3), "The job would take about ", billions,
      " billion steps per process, more than WorkLimit (", this->WorkLimit,
      " billion) allows. Lower ", remedy, ", or raise WorkLimit.");
  }
}

}
