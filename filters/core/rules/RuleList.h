#pragma once

#include <memory>
#include <vector>

namespace hebbian
{

class Rule;
struct Parameters;

struct RuleEntry
{
  const char* Name;
  std::unique_ptr<Rule> (*Make)(const Parameters&);
};

/// Every rule. Its place in the list is its value of the property Rule.
const std::vector<RuleEntry>& RuleList();

}
