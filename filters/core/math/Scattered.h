#pragma once

#include "core/base/Weights.h"

#include <numeric>

namespace hebbian
{

/// An order of `count` items in which any first few are a fair sample. Golden steps spread over the
/// rows and the columns of a grid.
class Scattered
{
public:
  explicit Scattered(Index count)
    : Count(count)
    , Stride(
        count < Index{ 1 } << 31 ? static_cast<Index>(0.618034 * static_cast<double>(count)) : 1)
  {
    while (count > 0 && std::gcd(this->Stride, count) != 1)
    {
      ++this->Stride;
    }
  }

  Index operator[](Index k) const { return k * this->Stride % this->Count; }

private:
  Index Count;
  Index Stride;
};

}
