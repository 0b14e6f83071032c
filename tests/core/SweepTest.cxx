// Bifurcations of fixed points, and maps of two parameters.
#include "Sweeping.h"

namespace hebbian::sweeping
{
namespace
{

TEST(FixedPointSweep, NormalFormsAreTheSameInAnyUnitsAndAnywhere)
{
  testing_models::Dice dice;
  for (const auto& [kind, rate] : { std::pair{ "Fold", "a - x^2" }, { "Branching", "a*x - x^2" },
         { "Branching", "a*x - x^3" }, { "Border", "a - abs(x)" } })
  {
    for (const auto& [size, centre, span, speed] :
      { Reals<4>{ 1e-3, 0, 1, 1 }, { 1, 1000, 1, 1 }, { 1, 0, 1e6, 1 }, { 1e-6, 0, 1e-6, 1e-12 } })
    {
      const double value = std::round(dice.Between(-5e5, 5e5)) / 1e6;
      Parameters given = Rates(Text(size * speed, "*(", rate, ")"), "-w2", "",
        { centre - 1.5 * size, centre + 1.5 * size, -1, 1 });
      given.Definitions = Text("x = (w1 - ", centre, ")/", size, "; a = A/", span, " - ", value);
      Swept(given, { -1.12 * span, 1.23 * span }).Expect({ { kind, value * span } }, 1e-8 * span);
    }
  }
}

TEST(FixedPointSweep, AClosedLoopBetweenTheSearchesIsFound)
{
  Swept(Rates("0.0025 - A^2 - w1^2", "-w2"), { -1, 1 })
    .Expect({ { "Fold", -0.05 }, { "Fold", 0.05 } });
  Swept(Rates("1e-6 - (A - 0.3)^2 - (w1 - 1)^2", "-w2"), { -1, 1 }, OfA, 2)
    .Expect({ { "Fold", 0.299 }, { "Fold", 0.301 } });
}

TEST(FixedPointSweep, ABranchThatCrossesTheWindowBetweenTheSearchesIsFound)
{
  // It comes from infinity and goes back there, with no fold.
  const Swept swept(Rates("1e4*(A - 0.3) - w1", "-w2"), { -1, 1 }, OfA, 21);
  ASSERT_EQ(swept.Result.Curves.size(), 1U);
  EXPECT_TRUE(std::any_of(swept.Result.Curves[0].begin(), swept.Result.Curves[0].end(),
    [](const BranchPoint& one) { return one.Point.Weights.norm() < 1e-9; }));
}

TEST(FixedPointSweep, ALineOfFixedPointsOnASwitchIsDegenerateForAnyNumberOfValues)
{
  Parameters given = Rates(
    "((1-w1)*max(x*y-0.6,0)-(w1-0.6)*max(0.6-x*y,0))/0.2", "w2*(1-y)/8", "", { 0.5, 1.1, 0.5, 6 });
  given.Definitions = "x = 0.5; y = w1*w2*x";
  for (const int values : { 13, 101 })
  {
    Swept(given, { 0.4, 1 }, OfName, values, "x")
      .Expect({ { "Degenerate", 0.6 }, { "Degenerate", 0.6 } });
  }
}

TEST(FixedPointSweep, APointRestsOnAJumpFromOneBorderToTheNext)
{
  const Swept swept(Rates("A - w1 - 0.5*sign(w1 - 0.2)", "-w2"), { -1, 1 });
  using testing::DoubleNear, testing::Pair;
  EXPECT_THAT(swept.Rows(),
    testing::ElementsAre(
      Pair("Border", DoubleNear(-0.3, 1e-8)), Pair("Border", DoubleNear(0.7, 1e-8))));
  ASSERT_EQ(swept.Result.Curves.size(), 1U);
  for (const auto& [value, point, layer] : swept.Result.Curves[0])
  {
    EXPECT_NEAR(point.Weights[0], std::clamp(0.2, value - 0.5, value + 0.5), 1e-9);
  }
}

TEST(FixedPointSweep, NothingHappensWhereAPointComesNearerToASteepWallThanRounding)
{
  // The point lies (0.1 + A^2)^(1/mu) from the wall, so it dives and comes up again.
  for (const double mu : { 0.01, 0.06 })
  {
    for (const char* rate : { "0.1 + A^2 - w1^mu", "(1 - w1)^mu - 0.1 - A^2" })
    {
      Parameters given = Rates(rate, "0.5 - w2");
      given.Definitions = Text("mu = ", mu);
      given.ClipToBounds = true;
      const Swept swept(given, { -0.945, 0.94 });
      EXPECT_THAT(swept.Rows(), testing::IsEmpty()) << swept.Base.Caption();
      EXPECT_EQ(swept.Result.Curves.size(), 1U) << swept.Base.Caption();
    }
  }
}

TEST(FixedPointSweep, ASteepWallHasOneBorderWhereItBeginsToHoldThePoint)
{
  testing_models::Dice dice;
  for (const double mu : { 0.05, 0.3, 0.5 })
  {
    for (const char* rate : { "A - a + w2 - w1^mu", "(1 - w1)^mu - A + a - w2" })
    {
      // The second weight is free, or held at zero.
      for (const double second : { 0.25, -0.25 })
      {
        const double value = std::round(dice.Between(-300, 300)) / 1e3;
        Parameters given = Rates(rate, Text(second, " - w2"));
        given.Definitions = Text("mu = ", mu, "; a = ", value);
        given.ClipToBounds = true;
        const double border = value - std::max(second, 0.0);
        const Swept swept(given, { -1, border + 0.9 });
        EXPECT_THAT(swept.Rows(),
          testing::ElementsAre(testing::Pair("Border", testing::DoubleNear(border, 1e-8))))
          << swept.Base.Caption();
      }
    }
  }
}

TEST(FixedPointSweep, CentresGiveNoHopfPointAndNoCycle)
{
  const Swept duffing(Rates("w2", "A*w1 - w1^3"), { -1, 1.1 });
  duffing.Expect({ { "Branching", 0 } });
  // At A = 0, every point with w2 = 0 is fixed.
  const Swept volterra(Rates("w1*(A - w2)", "w2*(w1 - 1)", "", { -0.5, 2, -1, 2 }), { -0.5, 1.1 });
  volterra.Expect({ { "Degenerate", 0 }, { "Degenerate", 0 } });
  EXPECT_TRUE(duffing.Result.Cycles.empty() && volterra.Result.Cycles.empty());
}

TEST(FixedPointSweep, ThreeWeightsBreakTheirSymmetryInTwoDirectionsAtOnce)
{
  // The origin's rates are A + 0.8, and A - 0.4 twice. Three branches cross it at the second.
  Parameters given = Rates("", "");
  given.Equation = "(A - 0.4)*wi + 0.4*(w1 + w2 + w3) + wi^2";
  given.NumberOfInputs = 3;
  const Swept swept(given, { 0.35, 0.5 });
  swept.Expect({ { "Branching", 0.4 } });
  EXPECT_EQ(swept.Result.Curves.size(), 8U);
}

// Between two rows, each value has the points that a search of its own finds, and as many.
void ExpectAgreement(const Swept& swept, int values)
{
  const Sweep& sweep = swept.Result;
  const Box window = swept.Base.Window();
  std::array<int, 2> before = {};
  for (Index layer = 0; layer < values; ++layer)
  {
    const double value = sweep.ValueOf(layer);
    Station own;
    own.Search(sweep.ModelAt(value), false);
    std::vector<FixedPoint> followed;
    std::array<int, 2> counts = {};
    for (const Curve& curve : sweep.Curves)
    {
      for (const BranchPoint& one : curve)
      {
        if (one.Layer == layer && curve.size() > 1)
        {
          followed.push_back(one.Point);
          ++counts[one.Point.Kind == Stability::Stable ? 0 : 1];
        }
      }
    }
    for (const auto& [some, others] :
      { std::pair(&own.Points, &followed), { &followed, &own.Points } })
    {
      for (const FixedPoint& point : *some)
      {
        const auto isSame = [&](const FixedPoint& other)
        { return (other.Weights - point.Weights).norm() < 1e-7 && other.Kind == point.Kind; };
        EXPECT_TRUE(!window.Contains(point.Weights) ||
          std::count_if(others->begin(), others->end(), isSame) == 1)
          << "at " << value << ": " << point.Weights.transpose();
      }
    }
    const std::vector<Swept::Row> rows = swept.Rows();
    EXPECT_TRUE(layer == 0 || counts == before ||
      std::any_of(rows.begin(), rows.end(),
        [&](const Swept::Row& row)
        { return row.second > sweep.ValueOf(layer - 1) && row.second < value; }))
      << "at " << value;
    before = counts;
  }
}

TEST(FixedPointSweep, RandomModelsAgreeWithTheirLandmarks)
{
  testing_models::Dice dice;
  const char* trials = std::getenv("HEBBIAN_RANDOM_SWEEPS");
  for (int trial = 0; trial < (trials ? std::stoi(trials) : 18); ++trial)
  {
    const auto term = [&](const char* factor)
    { return Text(" + ", std::round(dice.Between(-100, 100)) / 100 + 0.003, "*", factor); };
    Parameters given = Rates("", "");
    // The cubic term keeps every branch from running off to infinity.
    given.Equation = "-wi^3 + A*wi";
    for (const char* factor :
      { "Qwi", "wi^2", "w1*w2", trial % 4 == 0 ? "abs(w1 - 0.31)" : "tanh(2*w2)",
        trial % 5 < 2 ? "w1" : "(i - 1.4)", "if(i==1, w2, -w1)" })
    {
      given.Equation += term(factor);
    }
    given.Correlation = dice.Between(-0.4, 0.8);
    given.ClipToBounds = trial % 3 == 1;
    given.WeightBounds = { trial % 2 == 0 ? 0 : -0.8, 1 };
    given.NumberOfInputs = trial % 7 == 6 ? 3 : 2;
    if (trial % 6 == 5)
    {
      given.Equation += term("theta");
      given.SlowEquation = "(w1 - theta)/3";
    }
    SCOPED_TRACE(Text(trial, ": ", given.Equation, ", q = ", given.Correlation));
    const Swept swept(given, { -1.013, 1.527 }, OfA, 9);
    ExpectAgreement(swept, 9);
    EXPECT_THAT(swept.Result.Warnings, testing::IsEmpty());
  }
}

StabilityMap MapOf(const Parameters& given, int resolution = 16)
{
  StabilityMap map(
    Alone().Run, Model(given), { OfA, "", { -1, 1 }, OfB, "", { -1, 1 }, resolution });
  EXPECT_THAT(map.Warnings, testing::IsEmpty());
  return map;
}

void ExpectBorder(
  const StabilityMap& map, Bifurcation::Kinds kind, double (*height)(double, double))
{
  const auto found = std::find(map.Kinds.begin(), map.Kinds.end(), kind);
  ASSERT_EQ(std::count(map.Kinds.begin(), map.Kinds.end(), kind), 1);
  EXPECT_GT(map.Borders[found - map.Kinds.begin()].Points.size(), 25U);
  for (const Vector& point : map.Borders[found - map.Kinds.begin()].Points)
  {
    EXPECT_NEAR(height(point[0], point[1]), 0, 1e-8);
  }
}

void ExpectPoint(const StabilityMap& map, SpecialPoint::Kinds kind, double a, double b)
{
  ASSERT_EQ(map.Points.size(), 1U);
  EXPECT_EQ(map.Points[0].Kind, kind);
  EXPECT_LT((map.Points[0].Place - Vector(a, b, 0)).norm(), 1e-6);
}

TEST(MapOfTwoParameters, AnIslandHasItsBorderAtAnyResolution)
{
  for (const int resolution : { 2, 64 })
  {
    const StabilityMap map = MapOf(Rates("0.0064-(A-0.1)^2-(B-0.2)^2-w1^2", "-w2"), resolution);
    EXPECT_EQ(map.StablePoints.sum(), resolution == 2 ? 0 : 20);
    ExpectBorder(map, Bifurcation::Fold,
      [](double a, double b) { return std::hypot(a - 0.1, b - 0.2) - 0.08; });
    EXPECT_TRUE(map.Points.empty());
  }
}

TEST(MapOfTwoParameters, BranchesThatTradeStabilityDrawABorder)
{
  ExpectBorder(MapOf(Rates("(A - B)*w1 - w1^2", "-w2")), Bifurcation::Branching,
    [](double a, double b) { return a - b; });
  ExpectBorder(MapOf(Rates("(B - A^2/2)*w1 - w1^3", "-w2")), Bifurcation::Branching,
    [](double a, double b) { return b - a * a / 2; });
}

TEST(MapOfTwoParameters, TheNormalFormsOfCodimensionTwo)
{
  ExpectPoint(MapOf(Rates("A - 0.1 + (B - 0.2)*w1 - w1^3", "-w2")), SpecialPoint::Cusp, 0.1, 0.2);

  const StabilityMap takens = MapOf(Rates("w2", "A - 0.1 + (B - 0.2)*w1 + w1^2 - w1*w2"));
  ExpectPoint(takens, SpecialPoint::BogdanovTakens, 0.1, 0.2);
  ExpectBorder(takens, Bifurcation::Hopf, [](double a, double) { return a - 0.1; });
  ExpectBorder(takens, Bifurcation::Fold,
    [](double a, double b) { return 4 * (a - 0.1) - std::pow(b - 0.2, 2); });

  ExpectPoint(MapOf(Turning("A - 0.1 + (B - 0.2)*r2 - r2^2")), SpecialPoint::Bautin, 0.1, 0.2);
}

}
}
