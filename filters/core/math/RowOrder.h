#pragma once

#include "core/math/SplitMix.h"

#include <boost/random/uniform_int_distribution.hpp>

#include <numeric>
#include <vector>

namespace hebbian
{

/// Which of a table's rows comes next. The standard library leaves its distributions and
/// std::shuffle to each implementation, so neither is used.
class RowOrder
{
public:
  /// The values of the property Order.
  enum Kinds
  {
    Random,
    Shuffled,
    Sequential
  };

  RowOrder(int kind, std::size_t rows)
    : Kind(kind)
    , Rows(rows)
    , Deck(kind == Shuffled ? rows : 0)
  {
    std::iota(this->Deck.begin(), this->Deck.end(), 0);
  }

  bool StartsAPass() const { return this->Place == 0; }

  std::size_t Next(SplitMix& engine)
  {
    const auto pickFrom = [&](std::size_t first)
    { return boost::random::uniform_int_distribution<std::size_t>(first, this->Rows - 1)(engine); };
    const std::size_t place = this->Place;
    this->Place = place + 1 < this->Rows ? place + 1 : 0;
    switch (this->Kind)
    {
      case Sequential:
        return place;
      case Shuffled:
        std::swap(this->Deck[place], this->Deck[pickFrom(place)]);
        return this->Deck[place];
      default:
        return pickFrom(0);
    }
  }

private:
  int Kind;
  std::size_t Rows;
  std::vector<std::size_t> Deck;
  std::size_t Place = 0;
};

}
