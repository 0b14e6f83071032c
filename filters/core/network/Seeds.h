#pragma once

#include "core/base/Weights.h"
#include "core/math/Gaussian.h"

namespace hebbian
{

/// The numbers of one seed's stream. Streams are numbered as HebbianOnlineLearning's runs are.
inline SplitMix StreamOf(int seed, Index stream)
{
  return SplitMix(static_cast<std::uint64_t>(static_cast<std::uint32_t>(seed)) << 32U |
    static_cast<std::uint64_t>(stream));
}

/// Standard normal numbers, from a stream that no run uses. More columns leave the first as they
/// were.
inline Eigen::MatrixXd NoiseOf(int seed, Index rows, Index columns)
{
  SplitMix engine = StreamOf(seed, Index{ 1 } << 31);
  Eigen::MatrixXd noise(rows, columns);
  for (Index j = 0; j < columns; ++j)
  {
    DrawGaussians(engine, noise.col(j).data(), noise.col(j).data() + rows);
  }
  return noise;
}

}
