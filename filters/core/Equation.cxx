#include "core/Equation.h"

#include "core/Error.h"

#include <muParser.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace hebbian
{
namespace
{

constexpr std::size_t LongestEquation = 2000;

template <class... Parts>
InputError EquationMistake(const std::string& text, std::size_t place, const Parts&... cause)
{
  return InputError("Equation \"", text, "\" has a mistake at character ",
    std::min(place, text.size() - 1) + 1, ": ", cause...);
}

// What muParser would accept or explain badly.
void CheckCharacters(const std::string& text)
{
  if (text.find_first_not_of(" \t\r\n") == std::string::npos)
  {
    throw InputError("Equation is empty. Type the rate of weight i, such as Qwi - alpha*wQw*wi.");
  }
  if (text.size() > LongestEquation)
  {
    throw InputError(
      "Equation has ", text.size(), " characters; the most it may have is ", LongestEquation, ".");
  }
  const auto isAt = [&](std::size_t k, const char* characters)
  { return k < text.size() && std::string_view(characters).find(text[k]) != std::string::npos; };
  for (std::size_t k = 0; k < text.size(); ++k)
  {
    const auto code = static_cast<unsigned char>(text[k]);
    if (code > '~' || (code < ' ' && !isAt(k, "\t\r\n")))
    {
      throw EquationMistake(text, k,
        "only plain ASCII can be read. Type - for minus, * for times, ",
        "^ for a power and alpha for the Greek letter.");
    }
    if (isAt(k, ";{}[]") || (text[k] == '=' && !isAt(k + 1, "=") && !isAt(k - 1, "=<>!")))
    {
      throw EquationMistake(text, k, "it must be one expression, with no assignments, loops or ",
        "statements, and only round brackets. Type just the right-hand side.");
    }
    if (text.compare(k, 2, "**") == 0)
    {
      throw EquationMistake(text, k, "write a power with ^.");
    }
  }
}

template <class Map>
std::string NamesIn(const Map& map)
{
  std::string names;
  for (const auto& entry : map)
  {
    names += (names.empty() ? "" : ", ") + entry.first;
  }
  return names;
}

}

class Equation::Compiled
{
public:
  explicit Compiled(const Parameters& given)
    : Inputs(given.NumberOfInputs)
    , Constants{ given.Correlation, given.Alpha, given.A, given.B, given.C }
  {
    mu::Parser& parser = this->Parser;
    parser.ClearConst();
    parser.DefineConst("pi", static_cast<double>(EIGEN_PI));
    parser.DefineFun(
      "if", +[](double test, double yes, double no) { return test != 0 ? yes : no; });
    parser.DefineFun(
      "pow", +[](double base, double power) { return std::pow(base, power); });
    parser.DefineVar("wi", &this->Weight);
    parser.DefineVar("Qwi", &this->Hebb);
    parser.DefineVar("i", &this->Number);
    parser.DefineVar("wQw", &this->Variance);
    for (int i = 0; i < 3; ++i)
    {
      parser.DefineVar(Text("w", i + 1), &this->Weights[i]);
      parser.DefineVar(Text("Qw", i + 1), &this->Hebbs[i]);
    }
    const std::array<const char*, 5> constants = { "q", "alpha", "A", "B", "C" };
    for (std::size_t k = 0; k < constants.size(); ++k)
    {
      parser.DefineVar(constants[k], &this->Constants[k]);
    }
    this->Compile(given.Equation);
  }

  Vector Evaluate(const Vector& w, const Vector& qw, double wqw)
  {
    this->Weights = w;
    this->Hebbs = qw;
    this->Variance = wqw;
    const auto rate = [&](int i)
    {
      this->Weight = w[i];
      this->Hebb = qw[i];
      this->Number = i + 1;
      return this->Parser.Eval();
    };
    return { rate(0), rate(1), this->Inputs == 3 ? rate(2) : 0 };
  }

  std::set<std::string> UsedNames() const
  {
    std::set<std::string> names;
    for (const auto& variable : this->Parser.GetUsedVar())
    {
      names.insert(variable.first);
    }
    return names;
  }

private:
  void Compile(const std::string& text)
  {
    mu::Parser& parser = this->Parser;
    try
    {
      parser.SetExpr(text);
      parser.Eval();
    }
    catch (const mu::ParserError& error)
    {
      const auto place = static_cast<std::size_t>(error.GetPos());
      const std::string& token = error.GetToken();
      const std::string cause = error.GetCode() == mu::ecUNASSIGNABLE_TOKEN
        ? Text("\"", token.substr(0, token.find(' ')), "\" is not a known name")
        : error.GetMsg().substr(0, error.GetMsg().find(" at "));
      throw EquationMistake(text, place, cause, ". The names are ", NamesIn(parser.GetVar()),
        " and pi. The functions are ", NamesIn(parser.GetFunDef()), ". There are no loops.");
    }
    if (parser.GetNumResults() != 1)
    {
      throw EquationMistake(text, text.find(','),
        "a comma only separates a function's arguments. Write decimals with a point.");
    }
  }

  int Inputs;
  std::array<double, 5> Constants;
  Vector Weights = Vector::Zero();
  Vector Hebbs = Vector::Zero();
  double Variance = 0;
  double Weight = 0;
  double Hebb = 0;
  double Number = 0;
  mu::Parser Parser;
};

Equation::Equation(const Parameters& given)
  : Given(given)
{
  static std::atomic<std::uint64_t> serials{ 0 };
  this->Serial = ++serials;
  CheckCharacters(given.Equation);
  this->Names = Compiled(given).UsedNames();
}

Vector Equation::Evaluate(const Vector& w, const Vector& qw, double wqw) const
{
  thread_local std::uint64_t serial = 0;
  thread_local std::unique_ptr<Compiled> compiled;
  if (serial != this->Serial)
  {
    compiled = std::make_unique<Compiled>(this->Given);
    serial = this->Serial;
  }
  return compiled->Evaluate(w, qw, wqw);
}

}
