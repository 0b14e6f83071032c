#pragma once

#include "core/solvers/field/DynamicalSystem.h"

namespace hebbian
{

/// A place where the free rates are zero as far as rounding tells, and the held ones press outward.
struct Root
{
  StateVector Place;
  Face On;
};

/// By Newton's method, on one face of the bounds. Beside a continuum it finds a near point of it.
std::optional<Root> RootFrom(const DynamicalSystem& system, const Root& guess);

/// The distinct roots that these seeds lead to, on each face.
std::vector<Root> RootsFrom(const DynamicalSystem& system, const std::vector<StateVector>& seeds);

/// Seeds that ignore the window: round the origin, at several multiples of the weights' typical
/// size.
std::vector<StateVector> SeedsRoundOrigin(
  const RuleEquation& rule, const DynamicalSystem& system, double typicalWeight);

/// Seeds in the window and at several distances from it, and the ends of paths from it. Their
/// number is in proportion to `effort`.
std::vector<StateVector> SeedsRoundWindow(
  const RuleEquation& rule, const DynamicalSystem& system, int effort);

/// Where so many rough paths from a box are after so many steps.
std::vector<StateVector> EndsOfPaths(const RuleEquation& rule, const DynamicalSystem& system,
  const StateBox& box, int paths, Index steps);

}
