#pragma once

#include "core/math/Mesh.h"
#include "core/model/Model.h"

#include <vector>

namespace hebbian
{

/// Shapes that help to read a phase portrait.
struct Guides
{
  /// The values of the array Kind.
  enum Kind
  {
    Eigenvector = 0,
    Ring = 1,
    Walls = 2
  };

  /// Lines come before surfaces.
  std::vector<Mesh> Shapes;
  std::vector<int> Kinds;
  std::vector<double> Eigenvalues; ///< NaN for the other kinds
};

Guides GuidesOf(const Model& model);

}
