#pragma once

#include "core/model/Model.h"

#include <mutex>

namespace hebbian
{

/// How many multiplications and additions count as one step of WorkLimit.
inline constexpr double ProductsPerStep = 100;

/// The memory and work of a whole job, held to MemoryLimit and WorkLimit. Thread safe.
class Budget
{
public:
  explicit Budget(const Parameters& given)
    : Limits(WithLimitsOf(given))
  {
  }

  ///@{
  /// These throw InputError once the total is past its limit. `remedy` names what to lower.
  void Take(double bytes, const std::string& remedy)
  {
    this->Limits.CheckMemory(this->Added(this->Bytes, bytes), remedy);
  }
  void Spend(double steps, const std::string& remedy)
  {
    this->Limits.CheckWork(this->Added(this->Steps, steps), remedy);
  }
  /// For work that will be spent bit by bit.
  void Expect(double steps, const std::string& remedy)
  {
    this->Limits.CheckWork(this->Added(this->Steps, 0) + steps, remedy);
  }
  ///@}

private:
  static Model WithLimitsOf(const Parameters& given)
  {
    Parameters plain;
    plain.MemoryLimit = given.MemoryLimit;
    plain.WorkLimit = given.WorkLimit;
    return Model(plain);
  }

  double Added(double& total, double more)
  {
    const std::lock_guard<std::mutex> lock(this->Mutex);
    return total += more;
  }

  Model Limits;
  std::mutex Mutex;
  double Bytes = 0;
  double Steps = 0;
};

}
