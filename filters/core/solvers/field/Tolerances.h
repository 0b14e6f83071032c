#pragma once

namespace hebbian
{

// Every length here is in a DynamicalSystem's coordinates, in which the window is about 1 wide
// along each axis. No time is absolute.

/// Below this, doubles lose digits.
inline constexpr double Negligible = 1e-290;

///@{
/// The error of one step. The first leaves whole paths good to 1e-9. A limit only has to fall on
/// the right side of a separatrix, and a trial path only has to show a range.
inline constexpr double PathTolerance = 2e-11;
inline constexpr double LimitTolerance = 1e-7;
inline constexpr double TrialTolerance = 1e-4;
///@}

/// A coordinate far below the largest is held to this share of that one's error.
inline constexpr double SmallCoordinate = 1e-4;

/// A step looks at the rule at least every half of its length, so one this long meets any feature
/// as wide as 1% of the window.
inline constexpr double LongestStride = 0.019;

///@{
/// How far out of the window a path has blown up if it then fails, and is unbounded in any case.
inline constexpr double BlowUpDistance = 1e6;
inline constexpr double RunawayDistance = 1e30;
///@}

/// How far a variable with no given range is searched for fixed points.
inline constexpr double VariableReach = 1e9;

///@{
/// Newton's method has converged at a step this short; or at the second length, once rounding or a
/// multiple root keeps its steps from shrinking.
inline constexpr double NewtonTolerance = 1e-13;
inline constexpr double StalledTolerance = 1e-7;
///@}

/// A matrix is singular along a direction that it shrinks by this factor.
inline constexpr double RankTolerance = 1e-12;

/// How far a root that is not proven may be from where it was found.
inline constexpr double RootBlur = 1e-11;

/// Roots this near each other, which rounding cannot part, count as one multiple root.
inline constexpr double ClusterSize = 2e-3;

/// A path at rest this near a stable point has arrived, and one that heads for a degenerate point
/// from this near has settled there.
inline constexpr double RestDistance = 1e-6;

///@{
/// A closed path with a Floquet multiplier this near 1 is one of a continuum. Across a bound or a
/// jump the multipliers come from differences, which are less exact.
inline constexpr double NeutralMultiplier = 1e-6;
inline constexpr double NeutralMultiplierByDifferences = 1e-4;
///@}

/// A path that returns within this share of its own size has closed.
inline constexpr double ClosingMiss = 1e-5;

}
