#include "core/datasets/FieldData.h"

#include "core/bifurcations/ParameterAxis.h"
#include "core/model/ModelText.h"

namespace hebbian
{
namespace
{

constexpr const char* PatternsArray = "HebbianPatterns";
constexpr const char* FrequenciesArray = "HebbianPatternWeights";
constexpr const char* OutcomesArray = "HebbianOutcomes";
constexpr const char* LabelsArray = "HebbianOutcomeLabels";
constexpr const char* VariablesArray = "HebbianParameters";
constexpr const char* RangesArray = "HebbianParameterRanges";
constexpr const char* AxesArray = "HebbianAxes";

// None if the input lacks the array.
std::vector<double> ReadRows(
  const Input& field, const char* name, int width, double above, double below)
{
  const std::optional<hebbian_array> rows = field.FieldData(name);
  if (!rows)
  {
    return {};
  }
  const auto* values = static_cast<const double*>(rows->values);
  if (rows->type != HEBBIAN_REAL || rows->components != width || rows->tuples == 0 ||
    !std::all_of(values, values + rows->tuples * width,
      [&](double value) { return value > above && value < below; }))
  {
    throw InputError("The field data ", name, " is damaged: it must hold rows of ", width,
      " doubles between ", above, " and ", below, ". Make the flow field again from its table.");
  }
  return { values, values + rows->tuples * width };
}

std::shared_ptr<const PatternList> ReadPatterns(const Input& field, int inputs)
{
  const std::vector<double> values = ReadRows(field, PatternsArray, inputs, -1e50, 1e50);
  auto patterns = std::make_shared<PatternList>();
  for (auto row = values.begin(); row != values.end(); row += inputs)
  {
    std::copy_n(row, inputs, patterns->Rows.emplace_back(Vector::Zero()).data());
  }
  patterns->Frequencies = ReadRows(field, FrequenciesArray, 1, 0, 1e101);
  if (!patterns->Frequencies.empty() && patterns->Frequencies.size() != patterns->Rows.size())
  {
    throw InputError("The field data ", FrequenciesArray, " is damaged: it must have a value for ",
      "each row of ", PatternsArray, ". Make the flow field again from its table.");
  }
  return values.empty() ? nullptr : patterns;
}

Model CheckedModel(const Parameters& parameters)
{
  try
  {
    return Model(parameters);
  }
  catch (const MissingRows&)
  {
    throw;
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
  std::vector<std::string> variables;
  std::vector<double> ranges;
  for (const Constant& variable : model.Variables())
  {
    variables.push_back(variable.Property);
    const Reals<2> range = SuitableRange(variable);
    ranges.insert(ranges.end(), range.begin(), range.end());
  }
  const auto slot = [](const char* name) { return Slot{ HEBBIAN_FIELD_DATA, name }; };
  for (int port = 0; port < request.NumberOfOutputs; ++port)
  {
    // The pipeline has passed on the input's field data.
    const Output output = request.Port(port);
    for (const char* name : { PatternsArray, FrequenciesArray, OutcomesArray, LabelsArray,
           VariablesArray, RangesArray, AxesArray })
    {
      output.RemoveFieldData(name);
    }
    output.PutTexts(slot(ModelArray), lines);
    output.Fill<double>(slot("HebbianWindow"), 6,
      [&](Index k) { return (k % 2 ? window.Upper : window.Lower)[k / 2]; });
    output.Put<double>(slot("HebbianTimeStep"), { model.SuitableTimeStep() });
    if (!variables.empty())
    {
      output.PutTexts(slot(VariablesArray), variables);
      output.Put(slot(RangesArray), ranges);
    }
    if (!legend.Outcomes.empty())
    {
      output.Put(slot(OutcomesArray), legend.Outcomes);
      output.PutTexts(slot(LabelsArray), legend.Labels);
    }
  }
  WriteCaption(request, model.Caption());
}

void WriteAxes(const std::vector<std::string>& names, const Output& output)
{
  output.PutTexts({ HEBBIAN_FIELD_DATA, AxesArray }, names);
}

void WriteCaption(const Request& request, const std::string& caption)
{
  for (int port = 0; port < request.NumberOfOutputs; ++port)
  {
    request.Port(port).PutTexts({ HEBBIAN_FIELD_DATA, "HebbianCaption" }, { caption });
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
  Parameters given = ParseModel(*lines);
  if (!given.ThirdMoments.empty())
  {
    given.Table = ReadPatterns({ request, 0 }, std::clamp(given.NumberOfInputs, 2, 3));
  }
  return CheckedModel(given);
}

void WritePatterns(const PatternList& patterns, int inputs, const Output& field)
{
  auto* next = field.Allocate<double>(
    { HEBBIAN_FIELD_DATA, PatternsArray }, static_cast<Index>(patterns.Rows.size()), inputs);
  for (const Vector& row : patterns.Rows)
  {
    next = std::copy_n(row.data(), inputs, next);
  }
  if (!patterns.Frequencies.empty())
  {
    field.Put({ HEBBIAN_FIELD_DATA, FrequenciesArray }, patterns.Frequencies);
  }
}

}
