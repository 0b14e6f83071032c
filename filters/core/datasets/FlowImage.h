#pragma once

#include "core/datasets/Request.h"
#include "core/model/Model.h"

namespace hebbian
{

#define HEBBIAN_FLOW_TABLE(ROW) ROW(int, Resolution, CheckFrom<2>, 101)

struct FlowSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_FLOW_TABLE)
};

void AnnounceFlowImage(const Request& request, const Model& model);

/// Fills port 0, and gives every port the model. `otherBytes` is the size of any further output.
void WriteFlowImage(const Request& request, const Model& model, double otherBytes = 0);

}
