// What theory says of particular rules, on seeded random cases.
#include "RandomModels.h"

#include <Eigen/Eigenvalues>
#include <gmock/gmock.h>

#include <string_view>

namespace hebbian::testing_models
{
namespace
{

int RuleNamed(std::string_view name)
{
  const std::vector<RuleEntry>& rules = RuleList();
  const auto entry = std::find_if(
    rules.begin(), rules.end(), [&](const RuleEntry& rule) { return rule.Name == name; });
  return static_cast<int>(entry - rules.begin());
}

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
        term = 2 * model.GetRule().Q * term / power;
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
      Parameters stronger = model.Given();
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
        Eigen::SelfAdjointEigenSolver<Matrix>(model.GetRule().Q).eigenvectors().col(2);
      const Vector end =
        first * std::copysign(1, first.dot(start)) / std::sqrt(model.Given().Alpha);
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
          const double variance = w.dot(model.GetRule().Q * w);
          ASSERT_GE(variance, highest - 1e-13);
          highest = variance;
        }
      });
  }
}

// Each of these compares a closed form with the integrator, which share no code.
TEST(RuleTheory, OjaTypedAsAnEquationHasTheSamePathsAndFixedPoints)
{
  ForCasesOf("Oja", 8,
    [](const Model& model, const Vector& start)
    {
      Parameters given = model.Given();
      given.Rule = RuleNamed("Custom");
      const Model typed(given);
      EXPECT_LT(Largest(EndOf(typed, start, 10) - EndOf(model, start, 10)), 1e-9);
      EXPECT_EQ(typed.GetRule().FixedSets(typed.Window()).size(), 1U + 2U * model.Inputs());
    });
}

TEST(RuleTheory, ClippedHebbTypedAsAnEquationIsTheBoundedRule)
{
  ForCasesOf("Bounded", 12,
    [](const Model& model, const Vector& start)
    {
      Parameters given = model.Given();
      given.Rule = RuleNamed("Custom");
      given.Equation = "Qwi";
      given.ClipToBounds = true;
      EXPECT_LT(Largest(EndOf(Model(given), start, 2) - EndOf(model, start, 2)), 1e-9);
    });
}

}
}
