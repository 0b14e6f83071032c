#pragma once

#include "core/Model.h"

#include <vtkDoubleArray.h>

#include <string>
#include <vector>

class vtkDataObject;

namespace hebbian
{

class Request;

inline constexpr const char* PatternsArray = "HebbianPatterns";

/// The outcomes that can occur, and the words for each.
struct Legend
{
  std::vector<int> Outcomes;
  std::vector<std::string> Labels;
};

Legend LegendOf(const Rule& rule);

/// Puts the model on every output, with the outcomes that it can give if those are known.
void WriteModel(const Request& request, const Model& model, const Legend& legend = {});

/// The model that `field`, the value of `property`, carries. Throws InputError.
Model ReadModel(vtkDataObject* field, const char* property = "Input");

/// The rows of the table that the model came from; null if `field` has none. Throws InputError.
vtkDoubleArray* ReadPatterns(vtkDataObject* field, const Model& model);

}
