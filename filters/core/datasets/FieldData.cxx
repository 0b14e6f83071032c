#include "core/datasets/FieldData.h"

#include "core/bifurcations/ParameterAxis.h"
#include "core/model/ModelCache.h"
#include "core/patterns/PatternSet.h"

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

// The rows under the k-th column that Schedule names have these arrays with k after the name.
std::string Numbered(const char* name, std::size_t mix)
{
  return mix == 0 ? name : Text(name, mix);
}

// None if the input lacks the array.
std::vector<double> ReadRows(
  const Input& field, const std::string& name, int width, double above, double below)
{
  const std::optional<hebbian_array> rows = field.FieldData(name.c_str());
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

std::shared_ptr<const PatternList> ReadPatterns(const Input& field, int inputs, std::size_t mix)
{
  const std::vector<double> values =
    ReadRows(field, Numbered(PatternsArray, mix), inputs, -1e50, 1e50);
  auto patterns = std::make_shared<PatternList>();
  for (auto row = values.begin(); row != values.end(); row += inputs)
  {
    std::copy_n(row, inputs, patterns->Rows.emplace_back(Vector::Zero()).data());
  }
  patterns->Frequencies = ReadRows(field, Numbered(FrequenciesArray, mix), 1, 0, 1e101);
  if (!patterns->Frequencies.empty() && patterns->Frequencies.size() != patterns->Rows.size())
  {
    throw InputError("The field data ", Numbered(FrequenciesArray, mix),
      " is damaged: it must have a value for ", "each row of ", Numbered(PatternsArray, mix),
      ". Make the flow field again from its table.");
  }
  return values.empty() ? nullptr : patterns;
}

void ReadTables(const Input& field, Parameters& given)
{
  const int inputs = std::clamp(given.NumberOfInputs, 2, 3);
  given.Table = ReadPatterns(field, inputs, 0);
  for (const std::string& column : ScheduledColumns(given))
  {
    const auto rows = ReadPatterns(field, inputs, given.Mixes.size() + 1);
    const auto moments = std::make_shared<Parameters>();
    TakeMoments(rows ? *rows : throw MissingRows(), inputs, *moments);
    given.Mixes[column] = moments;
  }
}

void WriteRows(const PatternList& patterns, int inputs, std::size_t mix, const Output& field)
{
  auto* next = field.Allocate<double>({ HEBBIAN_FIELD_DATA, Numbered(PatternsArray, mix) },
    static_cast<Index>(patterns.Rows.size()), inputs);
  for (const Vector& row : patterns.Rows)
  {
    next = std::copy_n(row.data(), inputs, next);
  }
  if (!patterns.Frequencies.empty())
  {
    field.Put({ HEBBIAN_FIELD_DATA, Numbered(FrequenciesArray, mix) }, patterns.Frequencies);
  }
}

// The pipeline has passed on the input's array of that name, which an empty list must not leave.
template <class Value>
void Replace(const Output& output, const char* name, const std::vector<Value>& values)
{
  output.RemoveFieldData(name);
  if (values.empty())
  {
    return;
  }
  if constexpr (std::is_arithmetic_v<Value>)
  {
    output.Put({ HEBBIAN_FIELD_DATA, name }, values);
  }
  else
  {
    output.PutTexts({ HEBBIAN_FIELD_DATA, name }, values);
  }
}

// What a chart of the model's paths needs to know.
void WriteChartData(const Model& model, const Output& output)
{
  std::vector<std::string> curves;
  for (const Variable& variable : model.GetEquation().Variables())
  {
    curves.push_back(variable.Name == "theta" ? "Theta" : variable.Name);
  }
  curves.insert(curves.end(), model.About().Observed.begin(), model.About().Observed.end());
  WriteCurves(curves, model.Phases(), output);
  Replace(output, "HebbianWeightNames", model.WeightNames());
  Replace(output, "HebbianModelTime",
    model.ChangesWithTime() ? std::vector{ model.GetParameters().ModelTime }
                            : std::vector<double>());
}

Model CheckedModel(Parameters parameters, const Input& field)
{
  if (!parameters.ThirdMoments.empty())
  {
    ReadTables(field, parameters);
  }
  try
  {
    return SharedModel(parameters);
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
  const std::vector<std::string> lines = FormatModel(model.AsGiven());
  std::vector<std::string> variables;
  std::vector<double> ranges;
  for (const Constant& variable : model.FreeParameters())
  {
    const ParameterName& name = variable.Property;
    variables.push_back((name.IsDefinition ? "Definitions " : "") + name.Name);
    const Reals<2> range = SuitableRange(variable);
    ranges.insert(ranges.end(), range.begin(), range.end());
  }
  const auto slot = [](const char* name) { return Slot{ HEBBIAN_FIELD_DATA, name }; };
  for (int port = 0; port < request.NumberOfOutputs; ++port)
  {
    // The pipeline has passed on the input's field data.
    const Output output = request.Port(port);
    output.RemoveFieldData(AxesArray);
    for (std::size_t mix = 0; mix <= model.AsGiven().Mixes.size(); ++mix)
    {
      output.RemoveFieldData(Numbered(PatternsArray, mix).c_str());
      output.RemoveFieldData(Numbered(FrequenciesArray, mix).c_str());
    }
    output.PutTexts(slot(ModelArray), lines);
    output.Fill<double>(slot("HebbianWindow"), 6,
      [&](Index k) { return (k % 2 ? window.Upper : window.Lower)[k / 2]; });
    output.Put<double>(slot("HebbianTimeStep"), { model.SuitableTimeStep() });
    Replace(output, VariablesArray, variables);
    Replace(output, RangesArray, ranges);
    Replace(output, OutcomesArray, legend.Outcomes);
    Replace(output, LabelsArray, legend.Labels);
    WriteChartData(model, output);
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
  return CheckedModel(ParseModel(*lines), { request, 0 });
}

void WriteCurves(const std::vector<std::string>& curves, const std::vector<SchedulePhase>& phases,
  const Output& output)
{
  std::vector<double> times;
  std::vector<std::string> changes;
  for (auto phase = phases.begin() + 1; phase != phases.end(); ++phase)
  {
    std::vector<std::string> settings;
    for (const Change& change : phase->Changes)
    {
      const std::string& entry = change.Entry;
      settings.push_back(entry.substr(entry.find_first_not_of(" \t", entry.find(':') + 1)));
    }
    times.push_back(phase->Begin);
    changes.push_back(Listed(settings));
  }
  Replace(output, "HebbianCurves", curves);
  Replace(output, "HebbianChangeTimes", times);
  Replace(output, "HebbianChanges", changes);
}

void WritePatterns(const Parameters& given, const Output& field)
{
  WriteRows(*given.Table, given.NumberOfInputs, 0, field);
  std::size_t count = 0;
  for (const auto& [column, mix] : given.Mixes)
  {
    WriteRows(*mix->Table, given.NumberOfInputs, ++count, field);
  }
}

}
