#pragma once

#include <string>

namespace hebbian
{

/// The size past which a job is refused, in GiB and in billions of steps for each process.
struct Limits
{
  double MemoryLimit;
  double WorkLimit;

  ///@{
  /// These throw InputError. `remedy` names the properties to lower.
  void CheckMemory(double bytes, const std::string& remedy) const;
  void CheckWork(double steps, const std::string& remedy) const;
  ///@}
};

}
