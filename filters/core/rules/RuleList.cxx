#include "core/rules/RuleList.h"

namespace hebbian
{

Rule MakeHebbian(const Parameters& given);
Rule MakeBounded(const Parameters& given);
Rule MakeOja(const Parameters& given);
Rule MakeSubtractive(const Parameters& given);
Rule MakeMultiplicative(const Parameters& given);
Rule MakeBcm(const Parameters& given);
Rule MakeCustom(const Parameters& given);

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
