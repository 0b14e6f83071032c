#pragma once

#include "core/base/Abort.h"
#include "core/model/Model.h"
#include "core/model/ModelText.h"

namespace hebbian
{

/// The model that was last asked for, if it is the same. So a flow field and the filters below it
/// search for its fixed points and cycles once between them. Throws InputError.
Model SharedModel(const Parameters& given);

/// Makes the models of a schedule's phases. One that comes round again is made only once.
class ModelCache
{
public:
  /// It looks for no cycles. Throws InputError.
  const Model& Of(Parameters values)
  {
    HeedAbort();
    values.CyclesAreOutcomes = false;
    return this->Known.try_emplace({ FormatModel(values), values.Table }, values).first->second;
  }

private:
  std::map<std::pair<std::vector<std::string>, std::shared_ptr<const PatternList>>, Model> Known;
};

}
