#include "FieldData.h"

#include "Arrays.h"
#include "Request.h"
#include "core/Error.h"
#include "core/ModelText.h"

#include <vtkDataObject.h>
#include <vtkFieldData.h>
#include <vtkIntArray.h>
#include <vtkNew.h>
#include <vtkStringArray.h>

#include <algorithm>
#include <cmath>

namespace hebbian
{
namespace
{

constexpr const char* ModelArray = "HebbianModel";
constexpr const char* OutcomesArray = "HebbianOutcomes";
constexpr const char* LabelsArray = "HebbianOutcomeLabels";

Model CheckedModel(const Parameters& parameters)
{
  try
  {
    return Model(parameters);
  }
  catch (const InputError& error)
  {
    throw InputError("The field data ", ModelArray, " is damaged: ", error.what());
  }
}

}

Legend LegendOf(const Rule& rule)
{
  Legend legend = { rule.Outcomes(), {} };
  for (const int outcome : legend.Outcomes)
  {
    legend.Labels.push_back(rule.OutcomeLabel(outcome));
  }
  return legend;
}

void WriteModel(const Request& request, const Model& model, const Legend& legend)
{
  const Box window = model.Window();
  vtkNew<vtkFieldData> shared;
  shared->AddArray(StringsOf(ModelArray, FormatModel(model.Given())));
  shared->AddArray(StringsOf("HebbianCaption", { model.Caption() }));
  shared->AddArray(ArrayOf<vtkDoubleArray>(
    "HebbianWindow", 6, [&](vtkIdType k) { return (k % 2 ? window.Upper : window.Lower)[k / 2]; }));
  shared->AddArray(ArrayOf<vtkDoubleArray>(
    "HebbianTimeStep", 1, [&](vtkIdType) { return model.SuitableTimeStep(); }));
  if (!legend.Outcomes.empty())
  {
    shared->AddArray(ArrayOf<vtkIntArray>(OutcomesArray, legend.Outcomes));
    shared->AddArray(StringsOf(LabelsArray, legend.Labels));
  }

  for (int port = 0; port < request.NumberOfOutputs(); ++port)
  {
    // The executive has passed on the input's field data.
    vtkFieldData* data = request.Output<vtkDataObject>(port)->GetFieldData();
    data->RemoveArray(PatternsArray);
    data->RemoveArray(OutcomesArray);
    data->RemoveArray(LabelsArray);
    data->PassData(shared);
  }
}

Model ReadModel(vtkDataObject* field, const char* property)
{
  auto* text = vtkStringArray::SafeDownCast(field->GetFieldData()->GetAbstractArray(ModelArray));
  if (!text)
  {
    throw InputError(property, " carries no model: its field data has no text array ", ModelArray,
      ". Start from a Hebbian Flow Field (HebbianFlowField or HebbianFlowFieldFromPatterns).");
  }
  const vtkStdString* lines = text->GetPointer(0);
  Model model = CheckedModel(ParseModel({ lines, lines + text->GetNumberOfValues() }));
  ReadPatterns(field, model);
  return model;
}

vtkDoubleArray* ReadPatterns(vtkDataObject* field, const Model& model)
{
  vtkAbstractArray* stored = field->GetFieldData()->GetAbstractArray(PatternsArray);
  if (!stored || !model.IsFromTable())
  {
    return nullptr;
  }
  auto* rows = vtkDoubleArray::SafeDownCast(stored);
  if (!rows || rows->GetNumberOfComponents() != model.Inputs() || rows->GetNumberOfTuples() == 0 ||
    !std::all_of(rows->Begin(), rows->End(), [](double u) { return std::abs(u) < 1e50; }))
  {
    throw InputError("The field data ", PatternsArray, " is damaged: it must hold rows of ",
      model.Inputs(), " doubles below 1e50. Make the flow field again from its table.");
  }
  return rows;
}

}
