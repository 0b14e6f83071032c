// Typed text: what it means, and that its derivatives and enclosures agree with its values.
#include "RandomModels.h"
#include "core/equation/Calculus.h"
#include "core/equation/Compiler.h"
#include "core/equation/Enclosure.h"
#include "core/equation/Program.h"

#include <gmock/gmock.h>

namespace hebbian::testing_models
{
namespace
{

/// An expression in x and y, and its derivative by x.
class Typed
{
public:
  explicit Typed(const std::string& text)
  {
    Graph graph;
    const Graph::Ids inputs = { graph.NewInput(), graph.NewInput() };
    const Graph::Id value =
      Compile(ParseExpression("Equation", text), { { "x", inputs[0] }, { "y", inputs[1] } }, graph);
    this->Steps = Program(graph, inputs, { value, DerivativesOf(graph, { value }, inputs[0])[0] });
  }

  template <class Number>
  std::array<Number, 2> At(Number x, Number y) const
  {
    const std::array inputs = { x, y };
    std::array<Number, 2> results = {};
    this->Steps.Run(inputs.data(), results.data());
    return results;
  }

private:
  Program Steps;
};

std::string RandomText(Dice& dice, int depth)
{
  const auto pick = [&](const std::vector<const char*>& words)
  { return words[static_cast<std::size_t>(dice.Between(0, static_cast<double>(words.size())))]; };
  if (depth == 0)
  {
    return pick({ "x", "x", "y", "0.3", "2", "3", "0", "(-1)" });
  }
  std::string text = pick({ "(#+#)", "(#-#)", "(#*#)", "(#/#)", "(#^#)", "(-#)", "(#<#)", "(#>=#)",
    "(#==#)", "(#&&#)", "(#||#)", "if(#,#,#)", "min(#,#)", "max(#,#)", "atan2(#,#)", "@(#)", "@(#)",
    "@(#)", "@(#)", "@(#)" });
  for (std::size_t place = 0; (place = text.find_first_of("#@")) != std::string::npos;)
  {
    text.replace(place, 1,
      text[place] == '#'
        ? RandomText(dice, depth - 1)
        : pick({ "abs", "sign", "rint", "exp", "log", "log2", "log10", "sqrt", "sin", "cos", "tan",
            "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh" }));
  }
  return text;
}

TEST(Equation, MeansWhatArithmeticDoes)
{
  for (const auto& [text, expected] :
    std::vector<std::pair<const char*, double>>{ { "-x^2", -4 }, { "x^y^2", 512 },
      { "x^-1*y", 1.5 }, { "12/x/y", 2 }, { "1-x-y", -4 }, { "x*-y", -6 }, { "1 + x < y + 1", 1 },
      { "x<y == 1", 1 }, { "x != y", 1 }, { "0 || x && 0", 0 }, { "0.5&&1", 1 },
      { "x>y ? 1 : x<y ? 2 : 3", 2 }, { "if(x<=2, 5, log(-1))", 5 },
      { "min(y, x, 7) + max(x, y)", 5 }, { "sum(x, y, 1) + avg(x, y)", 8.5 }, { "rint(-2.5)", -2 },
      { ".5e1 + 5.\n+ 1E-1", 10.1 }, { "asinh(1e-17*x)*1e17", 2 }, { "log(exp(x)) + ln(1)", 2 },
      { "pow(-x, y)", -8 }, { "atan2(x, -x)", 3 * std::atan(1.0) } })
  {
    EXPECT_DOUBLE_EQ(Typed(text).At(2.0, 3.0)[0], expected) << text;
  }
}

TEST(Equation, AMistakeGetsItsPlaceAndARemedy)
{
  for (const auto& [text, words] :
    std::vector<std::pair<std::string, const char*>>{ { "if(0<x<1,1,0)", "character 7: .*&&" },
      { "rnd()", "character 1: .*not a known function" }, { "2x", "character 2: .*\\*" },
      { "min()", "at least 1" }, { "sin(x,y)", "takes 1 argument" }, { "x)", "closes nothing" },
      { "x ? 1", ":" }, { "1e999", "too large" }, { "0,5", "point" },
      { std::string(900, '(') + "x" + std::string(900, ')'), "nested" } })
  {
    const std::string& typed = text;
    EXPECT_THAT(
      [&] { Typed{ typed }; }, testing::ThrowsMessage<InputError>(testing::ContainsRegex(words)));
  }
}

TEST(Equation, AnyTextIsReadOrRefused)
{
  Dice dice;
  int read = 0;
  for (int k = 0; k < 4000; ++k)
  {
    std::string text = RandomText(dice, 1 + k % 2);
    text[static_cast<std::size_t>(dice.Between(0, static_cast<double>(text.size())))] =
      static_cast<char>(dice.Between(31, 128));
    try
    {
      Typed(text).At(1.0, 2.0);
      ++read;
    }
    catch (const InputError& error)
    {
      ASSERT_THAT(error.what(), testing::HasSubstr("at character"));
    }
  }
  EXPECT_THAT(read, testing::AllOf(testing::Gt(50), testing::Lt(2000)));
}

TEST(Equation, EnclosuresHoldEveryValueAndDerivativesEveryChange)
{
  Dice dice;
  int smooth = 0;
  for (int k = 0; k < 6000; ++k)
  {
    const std::string text = RandomText(dice, 1 + k % 3);
    const Typed typed(text);
    const double x = dice.Between(-2, 2);
    const double y = dice.Between(-2, 2);
    const double step = k % 2 ? 1e-3 : dice.Between(0, 3);
    SCOPED_TRACE(Text(text, " at ", x, ", ", y, " over ", step));
    const auto [values, slopes] =
      typed.At(Enclosure(Interval(x, x + step)), Enclosure(Interval(y)));
    for (const double at : { x, x + dice.Between(0, step), x + step })
    {
      const double value = typed.At(at, y)[0];
      ASSERT_TRUE(!std::isfinite(value) || in(value, values.Range)) << value;
    }
    const double change = typed.At(x + step, y)[0] - typed.At(x, y)[0];
    if (values.Flaws <= Enclosure::Kink && IsBounded(values.Range) && IsBounded(slopes.Range))
    {
      ++smooth;
      ASSERT_TRUE(in(change, widen(slopes.Range * step, 1e-11 * (1 + norm(values.Range)))))
        << change;
    }
  }
  EXPECT_GT(smooth, 3000);
}

}
}
