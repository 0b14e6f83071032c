#include "core/equation/Graph.h"

#include <cstring>

namespace hebbian
{

Graph::Id Graph::Shared(const Step& step)
{
  // By its bits, since NaN is a constant like any other.
  std::uint64_t bits = 0;
  std::memcpy(&bits, &step.Value, sizeof bits);
  const auto [entry, isNew] =
    this->Known.emplace(std::tuple(step.Does, step.From, bits), this->Steps.size());
  if (isNew)
  {
    this->Steps.push_back(step);
  }
  return entry->second;
}

Graph::Id Graph::Add(Operation operation, Id a, Id b, Id c)
{
  const std::array<Id, 3> from = { a, b < 0 ? a : b, c < 0 ? a : c };
  const auto isConstant = [&](Id id) { return this->Steps[id].Does == Operation::Constant; };
  const auto value = [&](int k) { return this->Steps[from[k]].Value; };
  if (std::all_of(from.begin(), from.end(), isConstant))
  {
    return this->Constant(ResultOf(operation, value(0), value(1), value(2)));
  }
  if (operation == Operation::If && isConstant(a))
  {
    return value(0) != 0 ? b : c;
  }
  if (operation == Operation::Power && (this->Is(b, 2) || this->Is(b, 3) || this->Is(b, 4)))
  {
    return this->Add(Operation::Multiply, this->Add(operation, a, this->Constant(value(1) - 1)), a);
  }
  const bool isSum = operation == Operation::Add || operation == Operation::Subtract;
  const bool isProduct = operation == Operation::Multiply || operation == Operation::Divide ||
    operation == Operation::Power;
  if ((isSum || isProduct) && this->Is(b, isSum ? 0 : 1))
  {
    return a;
  }
  if ((operation == Operation::Add || operation == Operation::Multiply) &&
    this->Is(a, isSum ? 0 : 1))
  {
    return b;
  }
  if (operation == Operation::Subtract && this->Is(a, 0))
  {
    return this->Add(Operation::Negate, b);
  }
  return this->Shared({ operation, from });
}

Graph::Id Graph::NewInput()
{
  this->Steps.push_back({ Operation::Input });
  return static_cast<Id>(this->Steps.size()) - 1;
}

Graph::Ids Graph::Needed(const Ids& results) const
{
  std::vector<bool> isNeeded(this->Steps.size());
  for (const Id id : results)
  {
    isNeeded[id] = true;
  }
  Ids needed;
  for (auto id = static_cast<Id>(this->Steps.size()); id-- > 0;)
  {
    if (isNeeded[id])
    {
      needed.push_back(id);
      for (const Id from : this->Steps[id].From)
      {
        isNeeded[from] = isNeeded[from] || !this->Steps[id].IsLeaf();
      }
    }
  }
  return { needed.rbegin(), needed.rend() };
}

}
