#pragma once

#include "core/bifurcations/Sweep.h"
#include "core/datasets/Request.h"

namespace hebbian
{

/// This piece's share of the curves.
void WriteBranches(const Request& request, const Sweep& sweep, const Model& model, int port);
void WriteBifurcations(const Sweep& sweep, double tau, const Output& table);
void WriteCycleRanges(const Sweep& sweep, double tau, const Output& table);

}
