#pragma once

#include "core/math/ExponentialSum.h"
#include "core/math/Spectrum.h"

#include <array>

namespace hebbian
{

/// The exact solution of dw/dt = ±P Q w, where P projects onto the directions that may change.
class LinearMotion
{
public:
  /// `spectrum` is that of Q within the range of `free`. `direction` is 1, or -1 to go back in
  /// time. With `dropGrowth` the solution is divided by the growth of its fastest mode; that needs
  /// the weights that do not change to be zero.
  LinearMotion(const Matrix& q, const Spectrum& spectrum, const Matrix& free, const Vector& start,
    double direction, bool dropGrowth = false);

  const ExponentialSum& Weight(int i) const { return this->Weights[i]; }

  /// The course of row·w.
  ExponentialSum Along(const Vector& row) const;

  Vector At(double t) const
  {
    return { this->Weights[0].At(t), this->Weights[1].At(t), this->Weights[2].At(t) };
  }

private:
  struct Term
  {
    double Rate;
    double Gap;
    Vector Slope;
    Vector Part;
    Vector Rest;
  };

  template <class Coordinate>
  ExponentialSum Course(const Coordinate& of) const;

  Vector Start;
  Vector Velocity;
  Vector Fixed;
  std::array<Term, 3> Terms{};
  int Count = 0;
  std::array<ExponentialSum, 3> Weights;
};

}
