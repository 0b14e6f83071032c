// The numerical solver's parts, each against a closed form.
#include "RandomModels.h"
#include "core/solvers/cycles/CycleCatalog.h"
#include "core/solvers/cycles/CycleTrap.h"
#include "core/solvers/equilibria/Krawczyk.h"
#include "core/solvers/equilibria/Trap.h"
#include "core/solvers/field/Newton.h"
#include "core/solvers/integration/BatchIntegrator.h"
#include "core/solvers/integration/VariableRanges.h"

#include <gtest/gtest.h>

namespace hebbian::testing_models
{
namespace
{

const double Pi = std::acos(-1.0);

/// A typed model in the window ±1.5, and its system.
struct Subject
{
  explicit Subject(const std::string& equation, const std::string& variables = "")
    : Typed(ParametersOf(equation, variables))
    , System(SystemOf(this->Typed.GetEquation(), this->Typed.Window()))
  {
  }

  static Parameters ParametersOf(const std::string& equation, const std::string& variables)
  {
    Parameters given;
    given.Rule = RuleNamed("Custom");
    given.Equation = equation;
    given.Variables = variables;
    return given;
  }
  StateVector At(double w1, double w2) const
  {
    return this->System.Scaled(this->Typed.GetEquation().Begin({ w1, w2, 0 }));
  }
  FixedPointCatalog Points() const { return { this->Typed.GetEquation(), this->System, 1 }; }

  Model Typed;
  DynamicalSystem System;
};

// r' = r (growth), turning at 1.
std::string Turning(const std::string& growth)
{
  return "w1' = -w2 + w1*(" + growth + "); w2' = w1 + w2*(" + growth + ")";
}

TEST(Field, ItsJacobianIsThatOfDifferencesAndLiesInItsEnclosure)
{
  const Subject subject("w1' = z*tanh(w1-w2); w2' = 3*w1/(1-exp(-w1/2)) - w2", "z' = 1e4*w1^2 - z");
  const DynamicalSystem& system = subject.System;
  for (int k = 0; k < 20; ++k)
  {
    StateVector x = system.Window.Sample(k);
    x[0] *= k % 5;
    const StateMatrix jacobian = system.Linearised(x).Jacobian;
    const IntervalLinearisation over = system.LinearisedOver(StateBox::Around(x, 1e-3).Intervals());
    for (int j = 0; j < 3; ++j)
    {
      const StateVector step = 1e-6 * StateVector::Unit(3, j);
      const StateVector slope = (system.Rate(x + step) - system.Rate(x - step)) / 2e-6;
      EXPECT_LT(MaxNorm(jacobian.col(j) - slope), 1e-7 * (1 + jacobian.norm()));
      for (int i = 0; i < 3; ++i)
      {
        EXPECT_TRUE(in(jacobian(i, j), over.Jacobian(i, j)) && IsBounded(over.Jacobian(i, j)));
      }
    }
  }
}

TEST(Field, NewtonsMethodFindsARootAndGivesUpWhereThereIsNone)
{
  const auto rootOf = [](double square)
  {
    return Newton(
      StateVector(StateVector::Ones(1)),
      [&](const StateVector& x)
      { return std::optional(StateVector((x + square * x.cwiseInverse()) / 2)); },
      60);
  };
  EXPECT_DOUBLE_EQ(rootOf(2).value_or(StateVector::Zero(1))[0], std::sqrt(2.0));
  EXPECT_FALSE(rootOf(-2));
}

TEST(Field, TheLyapunovMatrixSolvesItsEquation)
{
  Dice dice;
  StateMatrix a = StateMatrix::NullaryExpr(16, 16, [&] { return dice.Between(-0.2, 0.2); });
  const StateMatrix p = LyapunovMatrixOf(a).value_or(StateMatrix::Zero(16, 16));
  const StateMatrix half = p.lazyProduct(a);
  EXPECT_LT((p - a.transpose().lazyProduct(half) - StateMatrix::Identity(16, 16)).norm(), 1e-13);
  EXPECT_FALSE(LyapunovMatrixOf(5 * a));
}

// w1 follows sin(w2), with any stiffness, while w2 = t.
TEST(Integration, EitherKindOfStepKeepsToTheToleranceBetweenItsEnds)
{
  for (const double stiffness : { 1.0, 1e2, 1e4, 1e8, 1e12 })
  {
    const Subject subject(Text("w1' = cos(w2) - ", stiffness, "*(w1 - sin(w2)); w2' = 1"));
    Integrator path(subject.System, subject.At(1, 0), 1, PathTolerance);
    while (path.Time() < 10 && path.Advance())
    {
      const double t = path.StepStart() + 0.4 * path.StepLength();
      ASSERT_NEAR(subject.System.Unscaled(path.At(t)).Weights[0],
        std::sin(t) + std::exp(-stiffness * t), 5e-9)
        << stiffness << " at " << t;
    }
    EXPECT_GE(path.Time(), 10);
    EXPECT_LT(path.Steps(), 20000) << stiffness;
  }
}

TEST(Integration, ImplicitStepsKeepASymmetryAndLetATinyOffsetGrow)
{
  const Subject subject("z[i] - wi^3 - (w1+w2)/4", "z[i]' = 1e6*(wi - z[i])");
  for (const double offset : { 0.0, 1e-13 })
  {
    Integrator path(subject.System, subject.At(0.3 + offset, 0.3), 1, LimitTolerance);
    while (!path.IsAtRest() && path.Steps() < 5000 && path.Advance())
    {
    }
    // On the diagonal w² = 1/2, which is stable along it. Across it the rate is 1 − 3w² < 0.
    EXPECT_NEAR(subject.System.Unscaled(path.Current()).Weights[0], std::sqrt(0.5), 1e-5);
    EXPECT_TRUE(offset > 0 || path.Current()[0] == path.Current()[1]);
  }
  const Subject saddle("w1' = w1 - w1^3; w2' = -1e6*(w2 - z)", "z' = -z; z(0) = 1");
  Integrator path(saddle.System, saddle.At(1e-14, 0), 1, LimitTolerance);
  while (!path.IsAtRest() && path.Steps() < 20000 && path.Time() < 100 && path.Advance())
  {
  }
  EXPECT_NEAR(saddle.System.Unscaled(path.Current()).Weights[0], 1, 1e-5);
}

TEST(Integration, EachLaneOfABatchFollowsItsOwnPath)
{
  const Subject subject(Turning("-0.1"));
  std::vector<State> starts(40);
  Dice dice;
  std::generate(
    starts.begin(), starts.end(), [&] { return State{ dice.Within(subject.Typed.Window(), 2) }; });
  std::size_t left = 0;
  const auto batch = std::make_unique<BatchIntegrator>(subject.System, PathTolerance);
  batch->Run(
    starts,
    [&](const BatchIntegrator::Lane& lane)
    {
      const Vector& start = starts[lane.Path].Weights;
      const double t = lane.Time - lane.Length / 2;
      const std::complex<double> expected =
        std::complex(start[0], start[1]) * std::exp(std::complex(-0.1 * t, t));
      const Vector w = subject.System.Unscaled(batch->StepOf(lane).At(lane.Length / 2)).Weights;
      EXPECT_LT(std::abs(std::complex(w[0], w[1]) - expected), 1e-9);
      return lane.Time < 1 + static_cast<double>(lane.Path % 7);
    },
    [&](const BatchIntegrator::Lane&) { ++left; });
  EXPECT_EQ(left, starts.size());
}

TEST(Integration, AVariablesRangeGoesWithItsUnits)
{
  for (const auto& [unit, zero] : { std::pair(1.0, 0.0), { 1e-7, 0 }, { 1e6, 0 }, { 0.5, -700 } })
  {
    const Subject subject("-wi",
      Text("z' = ", unit, " + ", zero, " - z; z(0) = ", zero, "; y' = z - y; y(0) = ", zero));
    const DynamicalSystem& system = subject.System;
    for (const int i : { 2, 3 })
    {
      EXPECT_NEAR(system.Units[i] * system.Window.Lower[i], zero, 1e-3 * unit);
      EXPECT_NEAR(system.Units[i] * system.Window.Upper[i], zero + unit, 1e-2 * unit);
    }
  }
}

TEST(Equilibria, KrawczykProvesSimpleRootsAndNoOthers)
{
  const Subject subject("w1' = w1^2 - 2; w2' = (w2 - 1)^2*(w2 + 1)");
  const Axes both = { 0, 1 };
  const std::optional<StateBox> box =
    ProveRootAt(subject.System, subject.At(std::sqrt(2.0) + 1e-12, -1), both);
  EXPECT_TRUE(
    box && box->Contains(subject.At(std::sqrt(2.0), -1)) && MaxNorm(box->Width()) < 1e-14);
  EXPECT_FALSE(ProveRootAt(subject.System, subject.At(std::sqrt(2.0), 1), both));
  EXPECT_FALSE(ProveRootAt(subject.System, subject.At(1.4, -1), both));

  const IntervalSearch search(subject.System, 1e4);
  EXPECT_EQ(search.Proven.size(), 2U);
  ASSERT_EQ(search.Unresolved.size(), 2U);
  EXPECT_NEAR(subject.System.Unscaled(search.Unresolved[0].Place.Centre()).Weights[1], 1, 1e-5);
}

TEST(Equilibria, PathsDecideWhereTheJacobianCannot)
{
  using S = Stability;
  for (const auto& [equation, kind] :
    std::vector<std::pair<std::string, S>>{ { "w1' = -(w1-0.5)^3; w2' = -w2", S::Stable },
      { "-wi^5", S::Stable }, { "w1' = -w1^3 + 1.5*w1^2 - 0.75*w1 + 0.125; w2' = -w2", S::Stable },
      { "wi^3", S::Unstable }, { "w1' = w1^3; w2' = -w2", S::Saddle },
      { "w1' = w1^2; w2' = -w2", S::Neutral }, { Turning("-w1^2-w2^2"), S::Stable },
      { Turning("w1^2+w2^2"), S::Unstable }, { Turning("0"), S::Neutral },
      { "w1' = 30*w2; w2' = -w1/30", S::Neutral } })
  {
    const FixedPointCatalog points = Subject(equation).Points();
    ASSERT_EQ(points.Isolated.size(), 1U) << equation;
    EXPECT_EQ(points.Isolated[0].Point.Kind, kind) << equation;
    EXPECT_EQ(points.Doubt, "") << equation;
  }
}

TEST(Equilibria, TheFlowPointsIntoATrapAllRoundIt)
{
  Dice dice;
  for (const char* equation : { "Qwi - wQw*wi", "w1' = w2; w2' = -0.1*w2 + w1 - w1^3",
         "w1' = -w1 + 40*w2 + w1^2; w2' = -2*w2 + w1*w2", "w1' = 1e5*(w2^2 - w1); w2' = 0.5 - w2" })
  {
    const Subject subject(equation);
    const FixedPointCatalog points = subject.Points();
    EXPECT_FALSE(points.Attractors.empty());
    for (const Equilibrium& point : points.Isolated)
    {
      const Ellipsoid region =
        point.Point.IsNumbered ? TrapRound(subject.System, point).Region : Ellipsoid();
      for (int k = 0; k < 200 && point.Point.IsNumbered; ++k)
      {
        const double angle = dice.Between(0, 2 * Pi);
        StateVector offset = Eigen::Vector2d(std::cos(angle), std::sin(angle));
        offset /= std::sqrt(region.SquaredNorm(region.Centre + offset));
        ASSERT_LT(
          offset.dot(region.Shape.lazyProduct(subject.System.Rate(region.Centre + offset))), 0)
          << equation;
      }
    }
  }
}

// The variable adds a multiplier of exp(2π rate).
TEST(Cycles, TheMonodromyHasEachFloquetMultiplier)
{
  for (const double rate : { -0.1, 0.2, -1e5 })
  {
    const Subject subject(Turning("0.25 - w1^2 - w2^2"),
      Text("z' = ", rate, "*(z - w1^2 - w2^2); z(0) = 0.25; z in 0..1"));
    const std::optional<PeriodicOrbit> orbit =
      RefineCycle(subject.System, subject.At(0.52, 0), 6, 1).Orbit;
    const Cycle cycle = orbit ? orbit->Loop : Cycle();
    EXPECT_NEAR(cycle.Period, 2 * Pi, 1e-8);
    EXPECT_NEAR(cycle.Extent.Upper[0], 0.5, 1e-8);
    EXPECT_NEAR(cycle.Multiplier / std::exp(2 * Pi * std::max(rate, -0.5)), 1, 1e-6);
    EXPECT_EQ(cycle.Kind, rate > 0 ? Stability::Saddle : Stability::Stable);
  }
}

TEST(Cycles, ACloseNestIsFoundWholeAndNoTrapReachesPastANeighbour)
{
  const std::string r = "sqrt(w1^2 + w2^2 + 1e-30)";
  const Subject subject(Turning("-200*(" + r + "-0.9)*(" + r + "-0.91)*(" + r + "-0.93)"));
  const FixedPointCatalog points = subject.Points();
  const CycleCatalog cycles(subject.Typed.GetEquation(), subject.System, points,
    TrapsRound(subject.System, points.Isolated));
  ASSERT_EQ(cycles.Found.size(), 3U);
  EXPECT_NEAR(cycles.Found[1].Orbit.Loop.Extent.Upper[0], 0.91, 1e-7);
  const CyclePatch& trap = cycles.Found[0].Patch;
  EXPECT_LT(trap.Region.SquaredNorm(trap.Region.Centre * 0.9001 / 0.9), 1);
  EXPECT_GT(trap.Region.SquaredNorm(trap.Region.Centre * 0.91 / 0.9), 1);
}

}
}
