#include "core/Equation.h"
#include "core/solvers/NumericalRule.h"

#include <memory>

namespace hebbian
{
namespace
{

/// τ dwi/dt is the user's Equation.
class Custom final : public NumericalRule
{
public:
  explicit Custom(const Parameters& given)
    : NumericalRule(given)
    , Typed(given)
    , Source(given.Equation)
  {
    const std::vector<std::pair<const char*, Constant>> offered = {
      { "q", { "Correlation", "q", given.Correlation } },
      { "alpha", { "Alpha", "α", given.Alpha } }, { "A", { "A", "A", given.A } },
      { "B", { "B", "B", given.B } }, { "C", { "C", "C", given.C } }
    };
    for (const auto& [name, constant] : offered)
    {
      if (this->Typed.Uses(name))
      {
        this->Used.push_back(constant);
      }
    }
  }

  std::vector<Constant> Constants() const override { return this->Used; }
  std::string Formula() const override { return this->Source; }

  State Rate(const State& state, const Drive& drive) const override
  {
    return { this->Typed.Evaluate(state.Weights, drive.Hebb, drive.Variance), 0 };
  }

private:
  Equation Typed;
  std::string Source;
  std::vector<Constant> Used;
};

}

std::unique_ptr<Rule> MakeCustom(const Parameters& given)
{
  return std::make_unique<Custom>(given);
}

}
