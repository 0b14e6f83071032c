#pragma once

#include "core/equation/Graph.h"
#include "core/equation/Parser.h"

#include <map>
#include <string>

namespace hebbian
{

/// What each name stands for.
using Scope = std::map<std::string, Graph::Id>;

bool IsFunction(const std::string& name);

/// Adds the expression to the graph. Throws InputError for an unknown name or a wrong call.
Graph::Id Compile(const Expression& expression, const Scope& scope, Graph& graph);

}
