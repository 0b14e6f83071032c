#pragma once

#include "core/base/Weights.h"

#include <array>

namespace hebbian
{

/// What the weights of some neurons, a column for each, must keep to.
struct Constraint
{
  /// The first three are the values of the property Constraint.
  enum Kinds
  {
    None,
    UnitLength,
    Orthonormal,
    SumByShifting,
    SumByScaling
  };

  double Lower = -Infinity;
  double Upper = Infinity;
  Kinds Keeps = None;

  static Constraint Clipping(bool clips, const std::array<double, 2>& bounds)
  {
    return clips ? Constraint{ bounds[0], bounds[1] } : Constraint();
  }

  bool HasBounds() const { return this->Lower > -Infinity; }
  bool IsActive() const { return this->HasBounds() || this->Keeps != None; }

  /// Brings the weights back after a step. `sums` are those to keep.
  void Enforce(Eigen::Ref<Eigen::MatrixXd> w, const Eigen::RowVectorXd& sums) const;
  /// Takes from a rate what normalising after each of very small steps would undo.
  void MakeTangent(
    const Eigen::Ref<const Eigen::MatrixXd>& w, Eigen::Ref<Eigen::MatrixXd> rate) const;
};

}
