#include "core/base/PeerSums.h"

#include "core/base/Error.h"

#include <algorithm>

namespace hebbian
{

void PeerSums::Begin(const hebbian_host& host, const std::string& job)
{
  if (host.has_peers && job != this->LastJob)
  {
    *this = {};
    this->LastJob = job;
  }
  this->Peers = host.has_peers ? &host : nullptr;
  this->Next = 0;
}

bool PeerSums::Agree(bool succeeded)
{
  const double mine = succeeded ? 0 : 1;
  double failures = 0;
  this->AllSucceeded =
    this->Peers->sum(this->Peers->context, HEBBIAN_REAL, &mine, &failures, 1) && failures == 0;
  this->HasEnded = !this->AllSucceeded;
  return this->AllSucceeded;
}

void PeerSums::Sum(hebbian_type type, void* values, std::int64_t count)
{
  if (!this->Peers || count == 0)
  {
    return;
  }
  if (this->Next == this->Totals.size())
  {
    std::vector<char> total(count * (type == HEBBIAN_REAL ? sizeof(double) : 1));
    if (this->HasEnded || !this->Agree(true) ||
      !this->Peers->sum(this->Peers->context, type, values, total.data(), count))
    {
      throw Interrupted();
    }
    this->Totals.push_back(std::move(total));
  }
  const std::vector<char>& total = this->Totals[this->Next++];
  std::copy(total.begin(), total.end(), static_cast<char*>(values));
}

bool PeerSums::End(bool succeeded)
{
  if (!this->Peers)
  {
    return succeeded;
  }
  if (!this->HasEnded)
  {
    this->Agree(succeeded);
    this->HasEnded = true;
  }
  this->Peers = nullptr;
  return succeeded && this->AllSucceeded;
}

}
