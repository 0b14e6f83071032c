#pragma once

#include "core/base/Weights.h"
#include "core/math/Gaussian.h"

namespace hebbian
{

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
