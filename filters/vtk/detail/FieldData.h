#pragma once

#include "core/Model.h"

#include <vtkDoubleArray.h>

#include <vector>

class vtkDataObject;

namespace hebbian
{

class Request;

inline constexpr const char* PatternsArray = "HebbianPatterns";

/// Puts the model on every output, with the outcomes that it can give if those are known.
void WriteModel(const Request& request, const Model& model, const std::vector<int>& outcomes = {});

/// The model that `field`, the value of `property`, carries. Throws InputError.
Model ReadModel(vtkDataObject* field, const char* property = "Input");

/// The rows of the table that the model came from; null if `field` has none. Throws InputError.
vtkDoubleArray* ReadPatterns(vtkDataObject* field, const Model& model);

}
