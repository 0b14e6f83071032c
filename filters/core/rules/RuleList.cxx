#include "core/rules/RuleList.h"

#include "core/rules/Rule.h"

namespace hebbian
{

std::unique_ptr<Rule> MakeHebbian(const Parameters& given);
std::unique_ptr<Rule> MakeBounded(const Parameters& given);
std::unique_ptr<Rule> MakeOja(const Parameters& given);
std::unique_ptr<Rule> MakeSubtractive(const Parameters& given);
std::unique_ptr<Rule> MakeMultiplicative(const Parameters& given);
std::unique_ptr<Rule> MakeBcm(const Parameters& given);
std::unique_ptr<Rule> MakeCustom(const Parameters& given);

const std::vector<RuleEntry>& RuleList()
{
  // State files store these places, so a new rule goes at the end.
  static const std::vector<RuleEntry> rules = {
    { "Hebbian", MakeHebbian },
    { "Bounded", MakeBounded },
    { "Oja", MakeOja },
    { "Subtractive", MakeSubtractive },
    { "Multiplicative", MakeMultiplicative },
    { "BCM", MakeBcm },
    { "Custom", MakeCustom },
  };
  return rules;
}

}
