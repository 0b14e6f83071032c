#pragma once

#include "core/dynamics/Rule.h"
#include "core/rules/LayerRule.h"

#include <vector>

namespace hebbian
{

struct RuleEntry
{
  const char* Name;
  Rule (*Make)(const Parameters&);
};

struct LayerRuleEntry
{
  const char* Name;
  std::unique_ptr<LayerRule> (*Make)(const Parameters&);
};

/// Every rule. Its place in the list is its value of the property Rule.
const std::vector<RuleEntry>& RuleList();

/// The same for the rules that take any number of inputs, and HebbianNetwork's property Rule.
const std::vector<LayerRuleEntry>& LayerRuleList();

}
