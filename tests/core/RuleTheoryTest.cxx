// What theory says of particular rules, on seeded random cases.
#include "RandomModels.h"
#include "core/analysis/BasinMap.h"
#include "core/model/ModelText.h"

#include <Eigen/Eigenvalues>
#include <gmock/gmock.h>

#include <set>

namespace hebbian::testing_models
{
namespace
{

template <class Check>
void ForCasesOf(const char* rule, int count, const Check& check)
{
  Dice dice;
  for (int k = 0; k < count; ++k)
  {
    const Model model(dice.ModelOf(RuleNamed(rule), 2 + k % 2));
    SCOPED_TRACE(model.Caption());
    check(model, dice.Within(model.Window(), model.Inputs()));
  }
}

TEST(RuleTheory, HebbIsTheExponentialSeriesOfQ)
{
  ForCasesOf("Hebbian", 50,
    [](const Model& model, const Vector& start)
    {
      Vector sum = start;
      Vector term = start;
      for (int power = 1; power < 60; ++power)
      {
        term = 2 * model.GetEquation().Q * term / power;
        sum += term;
      }
      EXPECT_LT(Largest(EndOf(model, start, 2) - sum), 1e-13 * Largest(sum));
    });
}

TEST(RuleTheory, OjasWeightsScaleAsOneOverTheRootOfAlpha)
{
  ForCasesOf("Oja", 50,
    [](const Model& model, const Vector& start)
    {
      Parameters stronger = model.GetParameters();
      stronger.Alpha *= 9;
      EXPECT_LT(Largest(3 * EndOf(Model(stronger), start / 3, 2) - EndOf(model, start, 2)), 1e-13);
    });
}

TEST(RuleTheory, OjaEndsOnTheFirstEigenvector)
{
  ForCasesOf("Oja", 50,
    [](const Model& model, const Vector& start)
    {
      const Vector first =
        Eigen::SelfAdjointEigenSolver<Matrix>(model.GetEquation().Q).eigenvectors().col(2);
      const Vector end =
        first * std::copysign(1, first.dot(start)) / std::sqrt(model.GetParameters().Alpha);
      EXPECT_LT(Largest(EndOf(model, start, 1e5) - end), 1e-12);
    });
}

TEST(RuleTheory, GoingBackInTimeUndoesOja)
{
  ForCasesOf("Oja", 50,
    [](const Model& model, const Vector& start)
    { EXPECT_LT(Largest(EndOf(model, EndOf(model, start, 0.5), -0.5) - start), 1e-12); });
}

TEST(RuleTheory, NormalisingRulesKeepTheSum)
{
  for (const char* rule : { "Subtractive", "Multiplicative" })
  {
    ForCasesOf(rule, 50,
      [](const Model& model, const Vector& start)
      {
        for (const Vector& w : PathOf(model, start, Until(40, 40)).Points)
        {
          ASSERT_NEAR(w.sum(), start.sum(), 1e-13);
        }
      });
  }
}

TEST(RuleTheory, RulesWithinBoundsClimbTheOutputVariance)
{
  for (const char* rule : { "Bounded", "Subtractive" })
  {
    ForCasesOf(rule, 50,
      [](const Model& model, const Vector& start)
      {
        double highest = 0;
        for (const Vector& w : PathOf(model, start, Until(10, 40)).Points)
        {
          const double variance = w.dot(model.GetEquation().Q * w);
          ASSERT_GE(variance, highest - 1e-13);
          highest = variance;
        }
      });
  }
}

Model ModelWith(const char* rule, int inputs, const Reals<6>& q, const Reals<2>& bounds = { 0, 1 })
{
  Parameters given;
  given.Rule = RuleNamed(rule);
  given.NumberOfInputs = inputs;
  given.UseCorrelationMatrix = true;
  given.CorrelationMatrix = q;
  given.WeightBounds = bounds;
  return Model(given);
}

// The ends are those of a fine-step integration.
TEST(RuleTheory, ABoundIsMetThoughTwoEigenvaluesAreClose)
{
  const Model subtractive = ModelWith("Subtractive", 3, { 1.01, 0.99, 0.99, -0.39, -0.4, -0.4 });
  EXPECT_LT(Largest(EndOf(subtractive, { 0.6, 0.8, 0.6 }, 3) - Vector(0.969, 1, 0.031)), 1e-3);
  const Model bounded = ModelWith("Bounded", 3, { 1, 0.99, 0.99, -0.21, -0.21, -0.21 });
  EXPECT_LT(Largest(EndOf(bounded, { 0.6, 0.8, 0.4 }, 3) - Vector(1, 1, 0.647)), 1e-3);
}

TEST(RuleTheory, CloseEigenvaluesNeverLoseABoundOrTheSum)
{
  Dice dice;
  for (int k = 0; k < 6000; ++k)
  {
    const char* rule = std::array{ "Bounded", "Subtractive", "Multiplicative" }[k % 3];
    const Model model(dice.NearlyDegenerateModelOf(RuleNamed(rule), k % 4 > 0 ? 3 : 2));
    const Vector start = dice.Within(model.Window(), model.Inputs());
    SCOPED_TRACE(Text(Listed(FormatModel(model.GetParameters())), " from ", start.transpose()));
    const Limit limit = model.GetSolver().LimitOf({ start }, 1);
    ASSERT_EQ(limit.Trouble, Stop::Completed);
    ASSERT_LT(Largest(model.GetEquation().Flow(limit.Weights)), 1e-12);
    ASSERT_TRUE(k % 3 == 0 || std::abs(limit.Weights.sum() - start.sum()) < 1e-12);
  }
}

TEST(RuleTheory, EveryStablePointIsAnOutcomeOfItsOwn)
{
  Dice dice;
  int offCorners = 0;
  for (int k = 0; k < 300; ++k)
  {
    Reals<6> q = {};
    std::generate(q.begin(), q.end(), [&] { return dice.Between(-1, 1); });
    std::for_each_n(q.begin(), 3, [&](double& variance) { variance -= k % 5 < 2 ? 2 : 0; });
    const Model model =
      ModelWith(std::array{ "Bounded", "Oja", "Hebbian" }[k % 3], 2 + k % 2, q, { -1, 2 });
    SCOPED_TRACE(model.Caption());
    std::set<int> outcomes = { NoOutcome };
    for (const FixedSet& set : model.GetSolver().FixedSets(model.Window()))
    {
      if (const FixedPoint& point = set.front(); point.Kind == Stability::Stable)
      {
        offCorners += point.IsNumbered ? 1 : 0;
        ASSERT_TRUE(outcomes.insert(point.Outcome).second);
        const Vector near = point.Weights + dice.Within(Box::Cube(3, -1e-4, 1e-4), model.Inputs());
        ASSERT_EQ(BasinMap(model).OutcomeOf(near), point.Outcome);
        ASSERT_NE(model.OutcomeLabel(point.Outcome), "");
      }
    }
    ASSERT_THAT(model.GetSolver().Outcomes(), testing::ElementsAreArray(outcomes));
  }
  EXPECT_GT(offCorners, 100);
}

// Along the first eigenvector, the square of the length grows logistically.
TEST(RuleTheory, OjaFromATinyStartTakesItsTime)
{
  const Model model = ModelWith("Oja", 2, { 2, 1, 1, 0, 0, 0 });
  for (const double tiny : { 1e-60, 1e-200, 1e-310 })
  {
    for (const double lead : { -100.0, -3.0, 0.0, 3.0 })
    {
      const double time = -std::log(tiny) / 2 + lead / 2;
      const double expected = 1 / std::sqrt(1 + std::exp(-2 * lead));
      EXPECT_NEAR(EndOf(model, { tiny, 0, 0 }, time)[0], expected, 1e-12 * expected);
    }
  }
}

// Each of these compares a closed form with the integrator, which share no code.
TEST(RuleTheory, OjaTypedAsAnEquationHasTheSamePathsAndFixedPoints)
{
  ForCasesOf("Oja", 8,
    [](const Model& model, const Vector& start)
    {
      Parameters given = model.GetParameters();
      given.Rule = RuleNamed("Custom");
      const Model typed(given);
      EXPECT_LT(Largest(EndOf(typed, start, 10) - EndOf(model, start, 10)), 1e-9);
      EXPECT_EQ(typed.GetSolver().FixedSets(typed.Window()).size(), 1U + 2U * model.Inputs());
    });
}

TEST(RuleTheory, ClippedHebbTypedAsAnEquationIsTheBoundedRule)
{
  ForCasesOf("Bounded", 12,
    [](const Model& model, const Vector& start)
    {
      Parameters given = model.GetParameters();
      given.Rule = RuleNamed("Custom");
      given.Equation = "Qwi";
      given.ClipToBounds = true;
      EXPECT_LT(Largest(EndOf(Model(given), start, 2) - EndOf(model, start, 2)), 1e-9);
    });
}

}
}
