#pragma once

#include "core/solvers/Jacobian.h"

// In a debug build uBLAS throws where a solve is inexact, which here only rejects a step.
#define BOOST_UBLAS_TYPE_CHECK 0
#include <boost/numeric/odeint/algebra/array_algebra.hpp>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/rosenbrock4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include <optional>

namespace hebbian
{

/// One error-controlled step of Boost.odeint, with dense output. Each step counts time from zero,
/// so that a long path loses no digits of it.
class Stepper
{
public:
  explicit Stepper(double tolerance)
    : Accuracy{ tolerance }
    , Explicit(this->Accuracy)
  {
  }

  /// A Dormand–Prince step. Sets `length` to that of the next try, whether it succeeds or not.
  template <class Rate>
  bool TryStep(const Rate& rate, const Phase& from, const Phase& slope, double& length)
  {
    this->IsImplicit = false;
    Phase::Map(this->From.data()) = from;
    Phase::Map(this->FromSlope.data()) = slope;
    const auto system = [&](const Array& x, Array& change, double)
    { Phase::Map(change.data()) = rate(Phase::Map(x.data())); };
    this->Taken = 0;
    return this->Explicit.try_step(system, this->From, this->FromSlope, this->Taken, this->To,
             this->ToSlope, length) == boost::numeric::odeint::success;
  }

  /// The same with a Rosenbrock step, whose length no fast decay limits.
  template <class Rate>
  bool TryStiffStep(
    const Rate& rate, const Eigen::Matrix4d& jacobian, const Phase& from, double& length)
  {
    this->IsImplicit = true;
    Implicit& method = this->Stiff ? *this->Stiff : this->Stiff.emplace();
    const auto system = [&](const Column& x, Column& change, double)
    { Phase::Map(&change[0]) = rate(Phase::Map(&x[0])); };
    const auto slopes = [&](const Column&, Implicit::Method::matrix_type& out, double, Column& dt)
    {
      Eigen::Matrix4d::Map(&out(0, 0)) = jacobian.transpose(); // uBLAS stores rows
      dt.clear();
    };
    Phase::Map(&method.From[0]) = from;
    method.Steps.do_step(
      std::pair(system, slopes), method.From, 0, method.To, length, method.Error);
    const Phase to = Phase::Map(&method.To[0]);
    const double error =
      this->Accuracy.Ratio(Phase::Map(&method.Error[0]), from.cwiseAbs().cwiseMax(to.cwiseAbs()));
    this->Taken = length;
    length *= std::clamp(0.9 * std::pow(error, -0.25), 0.2, 5.0);
    if (error > 1)
    {
      return false;
    }
    method.Steps.prepare_dense_output();
    const Phase end = KeepingTies(rate, from, to);
    Phase::Map(this->To.data()) = end;
    Phase::Map(this->ToSlope.data()) = rate(end);
    return true;
  }

  ///@{
  /// The last step.
  double Length() const { return this->Taken; }
  Phase End() const { return Phase::Map(this->To.data()); }
  Phase EndSlope() const { return Phase::Map(this->ToSlope.data()); }
  Phase At(double elapsed)
  {
    if (this->IsImplicit && this->Stiff)
    {
      Column x(4);
      this->Stiff->Steps.calc_state(elapsed, x, this->Stiff->From, 0, this->Stiff->To, this->Taken);
      return Phase::Map(&x[0]);
    }
    Array x{};
    this->Explicit.stepper().calc_state(
      elapsed, x, this->From, this->FromSlope, 0.0, this->To, this->ToSlope, this->Taken);
    return Phase::Map(x.data());
  }
  ///@}

private:
  using Array = std::array<double, 4>;
  using Column = boost::numeric::ublas::vector<double>;

  /// Pivoting rounds the weights unequally, which would push a path off a diagonal or an axis that
  /// the rule itself never leaves.
  template <class Rate>
  static Phase KeepingTies(const Rate& rate, const Phase& from, Phase to)
  {
    for (int pair = 0; pair < 9; ++pair)
    {
      const int i = pair / 3;
      const int j = pair % 3;
      // A weight that is opposite to itself is zero.
      const double sign = i < j ? 1 : -1;
      const auto isTied = [&](const Phase& x) { return x[i] == sign * x[j]; };
      Phase tied = to;
      tied[i] = (to[i] + sign * to[j]) / 2;
      tied[j] = sign * tied[i];
      if (isTied(from) && !isTied(to) && isTied(rate(from)) && isTied(rate(tied)))
      {
        to = tied;
      }
    }
    return to;
  }

  struct RelativeError
  {
    double Tolerance = 0;

    double Ratio(const Phase& errors, const Phase& size) const
    {
      const Eigen::Array4d ratios = errors.array().abs() /
        size.array().unaryExpr(
          [&](double own) { return AllowedError(this->Tolerance, own, size.maxCoeff()); });
      return ratios.sum() < Infinity ? ratios.maxCoeff() : 1e10;
    }

    template <class Algebra>
    double error( // NOLINT(readability-identifier-naming): odeint's name
      Algebra&, const Array& state, const Array& slope, Array& errors, double step) const
    {
      return this->Ratio(Phase::Map(errors.data()),
        Phase::Map(state.data()).cwiseAbs() + step * Phase::Map(slope.data()).cwiseAbs());
    }
  };

  struct Implicit
  {
    using Method = boost::numeric::odeint::rosenbrock4<double>;
    Implicit()
      : From(4, 0)
      , To(4, 0)
      , Error(4, 0)
    {
    }

    Method Steps;
    Column From, To, Error;
  };

  RelativeError Accuracy;
  boost::numeric::odeint::controlled_runge_kutta<boost::numeric::odeint::runge_kutta_dopri5<Array>,
    RelativeError>
    Explicit;
  std::optional<Implicit> Stiff; ///< made on first use, since it allocates
  bool IsImplicit = false;
  Array From{}, FromSlope{}, To{}, ToSlope{};
  double Taken = 0;
};

}
