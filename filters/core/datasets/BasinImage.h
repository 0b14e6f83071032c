#pragma once

#include "core/analysis/BasinMap.h"
#include "core/datasets/ImagePiece.h"

#include <functional>

namespace hebbian
{

/// Fills outcomes[0 … last − first] for row j of layer k; see BasinMap::FillRow().
using RowFiller =
  std::function<void(Index first, Index last, Index j, Index k, int* outcomes, BorderTrail& trail)>;

/// Gives this piece of the image its array HebbianOutcome. Returns how many points of the whole
/// image have each outcome from 0 to `highest`: a row for each outcome, a column for each layer.
Eigen::MatrixXd WriteBasinImage(const Request& request, const ImagePiece& piece, Index layers,
  int highest, const RowFiller& fillRow, bool scatters = false);

}
