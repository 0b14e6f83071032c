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

// Whether x is the extreme of a nest of Min or of Max, if it takes part. The nest is played as a
// knockout, so that exactly one wins whichever side each of its switches is on.
std::optional<Graph::Id> Graph::Wins(Id x, Id nest, Operation extreme, std::set<Id>& searched)
{
  if (x == nest)
  {
    return this->Constant(1);
  }
  const Step step = this->Steps[nest];
  if (step.Does != extreme || !searched.insert(nest).second)
  {
    return std::nullopt;
  }
  for (const int half : { 0, 1 })
  {
    if (const std::optional<Id> winsHalf = this->Wins(x, step.From[half], extreme, searched))
    {
      const int smaller = extreme == Operation::Max ? half : 1 - half;
      const Id loses = this->Add(Operation::Less, step.From[smaller], step.From[1 - smaller]);
      return this->Add(Operation::If, loses, this->Constant(0), *winsHalf);
    }
  }
  return std::nullopt;
}

// `x == max(x, y)` holds on a whole region, so its switch is where x and y change places.
std::optional<Graph::Id> Graph::Ranked(Operation comparison, Id a, Id b)
{
  using O = Operation;
  for (const auto& [x, nest] : { std::pair(a, b), std::pair(b, a) })
  {
    const O extreme = this->Steps[nest].Does;
    std::set<Id> searched;
    const std::optional<Id> wins = x != nest && (extreme == O::Max || extreme == O::Min)
      ? this->Wins(x, nest, extreme, searched)
      : std::nullopt;
    if (!wins)
    {
      continue;
    }
    const bool canBeLess = (x == a) == (extreme == O::Max);
    if (comparison == (canBeLess ? O::LessOrEqual : O::Less))
    {
      return this->Constant(canBeLess ? 1 : 0);
    }
    return comparison == O::Less ? this->Add(O::Subtract, this->Constant(1), *wins) : *wins;
  }
  return std::nullopt;
}

Graph::Id Graph::Add(Operation operation, Id a, Id b, Id c)
{
  if (operation == Operation::Less || operation == Operation::LessOrEqual ||
    operation == Operation::Equal)
  {
    if (const std::optional<Id> ranked = this->Ranked(operation, a, b))
    {
      return *ranked;
    }
  }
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
