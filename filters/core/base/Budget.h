#pragma once

#include "core/base/Limits.h"

#include <mutex>

namespace hebbian
{

/// How many multiplications and additions count as one step of WorkLimit.
inline constexpr double ProductsPerStep = 100;

/// The memory and work of a whole job, held to MemoryLimit and WorkLimit. Thread safe.
class Budget
{
public:
  explicit Budget(const Limits& limits)
    : Most(limits)
  {
  }

  ///@{
  /// These throw InputError once the total is past its limit. `remedy` names what to lower.
  void Take(double bytes, const std::string& remedy)
  {
    this->Most.CheckMemory(this->Added(this->Bytes, bytes), remedy);
  }
  void Spend(double steps, const std::string& remedy)
  {
    this->Most.CheckWork(this->Added(this->Steps, steps), remedy);
  }
  /// For work that will be spent bit by bit.
  void Expect(double steps, const std::string& remedy)
  {
    this->Most.CheckWork(this->Added(this->Steps, 0) + steps, remedy);
  }
  ///@}

private:
  double Added(double& total, double more)
  {
    const std::lock_guard<std::mutex> lock(this->Mutex);
    return total += more;
  }

  Limits Most;
  std::mutex Mutex;
  double Bytes = 0;
  double Steps = 0;
};

}
