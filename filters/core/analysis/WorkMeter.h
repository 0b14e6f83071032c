#pragma once

#include "core/model/Model.h"

#include <mutex>

namespace hebbian
{

/// Counts work as it is done, since a few probes can miss where the cost lies. Thread safe.
class WorkMeter
{
public:
  /// `items` is how many this process is expected to do.
  WorkMeter(const Model& model, std::string remedy, double items)
    : Subject(model)
    , Remedy(std::move(remedy))
    , Items(items)
  {
  }

  /// Throws InputError once the job is heading past WorkLimit.
  void Add(double work, double items = 1)
  {
    const std::lock_guard<std::mutex> lock(this->Mutex);
    this->Spent += work;
    this->Done += items;
    // The first few items are too small a sample.
    if (this->Spent > 0.002e9 * this->Subject.GetParameters().WorkLimit)
    {
      this->Subject.GetLimits().CheckWork(
        this->Spent * std::max(1.0, this->Items / (this->Done + 16)), this->Remedy);
    }
  }

private:
  const Model& Subject;
  std::string Remedy;
  double Items;
  std::mutex Mutex;
  double Spent = 0;
  double Done = 0;
};

}
