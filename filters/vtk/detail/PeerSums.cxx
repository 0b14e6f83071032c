#include "PeerSums.h"

#include <vtkCommunicator.h>
#include <vtkMultiProcessController.h>

#include <algorithm>

namespace hebbian
{

void PeerSums::Begin(vtkMultiProcessController* peers, const Job& job)
{
  this->Peers = peers;
  this->Next = 0;
  if (peers && job != this->LastJob)
  {
    this->LastJob = job;
    this->AllSucceeded.reset();
    this->Totals.clear();
  }
}

bool PeerSums::Agree(bool succeeded)
{
  if (this->Peers && !this->AllSucceeded)
  {
    const int mine = succeeded ? 1 : 0;
    int all = 0;
    this->Peers->AllReduce(&mine, &all, 1, vtkCommunicator::MIN_OP);
    this->AllSucceeded = all == 1;
  }
  return this->AllSucceeded.value_or(succeeded);
}

bool PeerSums::Sum(double* values, vtkIdType count)
{
  if (!this->Peers)
  {
    return true;
  }
  if (!this->Agree(true))
  {
    return false;
  }
  if (this->Next == this->Totals.size())
  {
    double* totals = this->Totals.emplace_back(count).data();
    this->Peers->AllReduce(values, totals, count, vtkCommunicator::SUM_OP);
  }
  std::copy_n(this->Totals[this->Next++].begin(), count, values);
  return true;
}

}
