#pragma once

#include "core/dynamics/Rule.h"

#include <vector>

namespace hebbian
{

struct RuleEntry
{
  const char* Name;
  Rule (*Make)(const Parameters&);
};

/// Every rule. Its place in the list is its value of the property Rule.
const std::vector<RuleEntry>& RuleList();

}
