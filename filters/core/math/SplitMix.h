#pragma once

#include <cstdint>
#include <limits>

namespace hebbian
{

/// Steele, Lea and Flood's SplitMix64 engine. Its state is one word, so each run can have its own
/// for nothing.
class SplitMix
{
public:
  // NOLINTBEGIN(readability-identifier-naming): the names that distributions look for
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  // NOLINTEND(readability-identifier-naming)

  /// Mixing the seed puts neighbouring seeds at unrelated places in the cycle.
  explicit SplitMix(result_type seed)
    : Counter(Mixed(seed))
  {
  }

  result_type operator()() { return Mixed(this->Counter += 0x9e3779b97f4a7c15); }

private:
  static result_type Mixed(result_type bits)
  {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  result_type Counter;
};

/// One of the many streams of numbers that a user's seed stands for.
inline SplitMix StreamOf(int seed, std::int64_t stream)
{
  return SplitMix(static_cast<std::uint64_t>(static_cast<std::uint32_t>(seed)) << 32U |
    static_cast<std::uint64_t>(stream));
}

}
