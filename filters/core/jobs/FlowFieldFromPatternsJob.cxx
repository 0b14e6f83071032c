#include "core/datasets/Drawing.h"
#include "core/datasets/FieldData.h"
#include "core/datasets/FlowImage.h"
#include "core/jobs/Job.h"
#include "core/model/ModelCache.h"
#include "core/patterns/InputColumns.h"
#include "core/patterns/PatternSet.h"

namespace hebbian
{
namespace
{

#define HEBBIAN_COLUMN_TABLE(ROW)                                                                  \
  ROW(std::string, Column1, Unchecked, "")                                                         \
  ROW(std::string, Column2, Unchecked, "")                                                         \
  ROW(std::string, Column3, Unchecked, "")                                                         \
  ROW(std::string, WeightColumn, Unchecked, "")                                                    \
  ROW(int, Preprocessing, CheckOneOf<3>, 0)

struct ColumnSettings
{
  HEBBIAN_SETTINGS(HEBBIAN_COLUMN_TABLE)
};

void WriteEigenvectors(const RuleEquation& rule, const Output& table)
{
  const std::vector<double> values = Eigenvalues(rule.Modes);
  std::vector<Vector> vectors;
  for (const Mode& mode : rule.Modes)
  {
    const std::vector<Vector> basis = mode.Basis();
    vectors.insert(vectors.end(), basis.begin(), basis.end());
  }
  const double total = rule.Q.trace();
  table.AddColumn("Eigenvalue", rule.Inputs, [&](Index k) { return values[k]; });
  table.AddColumn("VarianceShare", rule.Inputs, [&](Index k) { return values[k] / total; });
  for (int i = 0; i < rule.Inputs; ++i)
  {
    table.AddColumn(Text("e", i + 1), rule.Inputs, [&](Index k) { return vectors[k][i]; });
  }
}

// The table under each WeightColumn that Schedule names, as if that were the property's value.
void ReadMixes(const TableSource& table, const ColumnSettings& settings,
  std::vector<std::string> names, Parameters& given)
{
  names.resize(3);
  for (const Change& change : ParseSchedule(given.Schedule, given.Definitions))
  {
    if (change.Name != "WeightColumn" || given.Mixes.count(change.Column) > 0)
    {
      continue;
    }
    try
    {
      InputColumns columns =
        ReadInputColumns(table, { names[0], names[1], names[2] }, change.Column);
      Preprocess(columns.Patterns, columns.Names, settings.Preprocessing);
      const auto moments = std::make_shared<Parameters>();
      TakeMoments(std::move(columns.Patterns), given.NumberOfInputs, *moments);
      given.Mixes[change.Column] = moments;
    }
    catch (const InputError& error)
    {
      throw change.Refusal(error.what());
    }
  }
}

void DescribeFieldOfPatterns(const Request& request)
{
  // The table is not read yet. Only a window that is fitted to the attractors depends on it.
  auto given = request.Settings<Parameters>();
  given.NumberOfInputs = NamesColumn(request.Settings<ColumnSettings>().Column3) ? 3 : 2;
  given.UseCorrelationMatrix = false;
  given.Correlation = 0;
  given.Schedule.clear();
  AnnounceFlowImage(request, Model(given));
}

void ComputeFieldOfPatterns(const Request& request)
{
  const ColumnSettings settings = Checked(request.Settings<ColumnSettings>());
  auto given = request.Settings<Parameters>();
  const TableSource table = Input{ request, 0 }.WholeTable();
  InputColumns columns =
    ReadInputColumns(table, { settings.Column1, settings.Column2, settings.Column3 },
      settings.WeightColumn, ScheduledColumns(given));
  const auto inputs = static_cast<int>(columns.Names.size());
  Preprocess(columns.Patterns, columns.Names, settings.Preprocessing);
  TakeMoments(std::move(columns.Patterns), inputs, given);
  ReadMixes(table, settings, columns.Names, given);
  const Model model = SharedModel(given);

  const auto& shown = model.GetParameters().Table;
  const std::vector<Vector>& rows = (shown ? shown : given.Table)->Rows;
  constexpr double bytesPerRow = 64;
  WriteFlowImage(
    request, model, bytesPerRow * static_cast<double>(rows.size() * (1 + given.Mixes.size())));
  WritePatterns(given, request.Port(0));
  request.Port(0).PutTexts({ HEBBIAN_FIELD_DATA, "HebbianInputNames" }, columns.Names);
  const Range share = request.Share(static_cast<Index>(rows.size()));
  WriteVertices(
    share.Size(), [&](Index k) { return rows[share.Begin + k]; }, request.Port(1));
  if (request.Piece() == 0)
  {
    WriteEigenvectors(model.GetEquation(), request.Port(2));
  }
  request.Tell(columns.Guess);
  request.Warn(columns.Warnings);
}

}

Job FlowFieldFromPatternsJob()
{
  Job job;
  job.Name = "FlowFieldFromPatterns";
  job.Inputs = { { "Input", TableData } };
  job.Outputs = { { "Flow Field", ImageData }, { "Patterns", PolyData },
    { "Eigenvectors", TableData } };
  job.Defaults = DefaultsOf<Parameters, FlowSettings, ColumnSettings>();
  job.Compute = ComputeFieldOfPatterns;
  job.Describe = DescribeFieldOfPatterns;
  job.IsCollective = true;
  return job;
}

}
