#include "core/datasets/FieldData.h"

#include "core/model/ModelText.h"

namespace hebbian
{
namespace
{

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

Legend LegendOf(const Model& model)
{
  Legend legend = { model.GetSolver().Outcomes(), {} };
  for (const int outcome : legend.Outcomes)
  {
    legend.Labels.push_back(model.OutcomeLabel(outcome));
  }
  return legend;
}

void WriteModel(const Request& request, const Model& model, const Legend& legend)
{
  const Box window = model.Window();
  const std::vector<std::string> lines = FormatModel(model.GetParameters());
  const std::string caption = model.Caption();
  const auto slot = [](const char* name) { return Slot{ HEBBIAN_FIELD_DATA, name }; };
  for (int port = 0; port < request.NumberOfOutputs; ++port)
  {
    // The pipeline has passed on the input's field data.
    const Output output = request.Port(port);
    for (const char* name : { PatternsArray, OutcomesArray, LabelsArray })
    {
      output.RemoveFieldData(name);
    }
    output.PutTexts(slot(ModelArray), lines);
    output.PutTexts(slot("HebbianCaption"), { caption });
    output.Fill<double>(slot("HebbianWindow"), 6,
      [&](Index k) { return (k % 2 ? window.Upper : window.Lower)[k / 2]; });
    output.Put<double>(slot("HebbianTimeStep"), { model.SuitableTimeStep() });
    if (!legend.Outcomes.empty())
    {
      output.Put(slot(OutcomesArray), legend.Outcomes);
      output.PutTexts(slot(LabelsArray), legend.Labels);
    }
  }
}

Model ReadModel(const Request& request, const char* property)
{
  const auto lines = Input{ request, 0 }.FieldTexts(ModelArray);
  if (!lines)
  {
    throw InputError(property, " carries no model: its field data has no text array ", ModelArray,
      ". Start from a Hebbian Flow Field (HebbianFlowField or HebbianFlowFieldFromPatterns).");
  }
  Model model = CheckedModel(ParseModel(*lines));
  ReadPatterns(request, model);
  return model;
}

std::optional<hebbian_array> ReadPatterns(const Request& request, const Model& model)
{
  const auto rows =
    model.IsFromTable() ? Input{ request, 0 }.FieldData(PatternsArray) : std::nullopt;
  if (!rows)
  {
    return rows;
  }
  const auto* values = static_cast<const double*>(rows->values);
  if (rows->type != HEBBIAN_REAL || rows->components != model.Inputs() || rows->tuples == 0 ||
    !std::all_of(values, values + rows->tuples * rows->components,
      [](double u) { return std::abs(u) < 1e50; }))
  {
    throw InputError("The field data ", PatternsArray, " is damaged: it must hold rows of ",
      model.Inputs(), " doubles below 1e50. Make the flow field again from its table.");
  }
  return rows;
}

}
