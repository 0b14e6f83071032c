#include "vtkHebbianFlowFieldFromPatterns.h"

#include "core/Error.h"
#include "core/analysis/PatternSet.h"
#include "detail/Arrays.h"
#include "detail/Drawing.h"
#include "detail/FieldData.h"
#include "detail/Request.h"
#include "detail/TableColumns.h"

#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

namespace
{

void WriteEigenvectors(const hebbian::Rule& rule, vtkTable* table)
{
  const std::vector<double> values = hebbian::Eigenvalues(rule.Modes);
  std::vector<hebbian::Vector> vectors;
  for (const hebbian::Mode& mode : rule.Modes)
  {
    const std::vector<hebbian::Vector> basis = mode.Basis();
    vectors.insert(vectors.end(), basis.begin(), basis.end());
  }
  const double total = rule.Q.trace();
  hebbian::AddColumn(table, "Eigenvalue", rule.Inputs, [&](vtkIdType k) { return values[k]; });
  hebbian::AddColumn(
    table, "VarianceShare", rule.Inputs, [&](vtkIdType k) { return values[k] / total; });
  for (int i = 0; i < rule.Inputs; ++i)
  {
    hebbian::AddColumn(
      table, hebbian::Text("e", i + 1), rule.Inputs, [&](vtkIdType k) { return vectors[k][i]; });
  }
}

}

vtkStandardNewMacro(vtkHebbianFlowFieldFromPatterns);

vtkHebbianFlowFieldFromPatterns::vtkHebbianFlowFieldFromPatterns()
{
  this->SetPorts({ "vtkTable" }, { "vtkImageData", "vtkPolyData", "vtkTable" });
}

void vtkHebbianFlowFieldFromPatterns::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Column1: " << this->Column1 << "\n";
  os << indent << "Column2: " << this->Column2 << "\n";
  os << indent << "Column3: " << this->Column3 << "\n";
  os << indent << "Preprocessing: " << this->Preprocessing << "\n";
}

void vtkHebbianFlowFieldFromPatterns::Describe(hebbian::Request& request)
{
  // The table is not read yet. Only BCM's automatic window depends on it.
  hebbian::Parameters given = this->GivenParameters();
  given.NumberOfInputs = hebbian::NamesThirdInput(this->Column3) ? 3 : 2;
  given.UseCorrelationMatrix = false;
  given.Correlation = 0;
  this->AnnounceField(request, hebbian::Model(given));
}

void vtkHebbianFlowFieldFromPatterns::Compute(hebbian::Request& request)
{
  using namespace hebbian;
  InputColumns columns =
    ReadInputColumns(request.Input<vtkTable>(0), { this->Column1, this->Column2, this->Column3 });
  const auto inputs = static_cast<int>(columns.Names.size());
  const PatternRows rows(
    columns.Values.data(), static_cast<Index>(columns.Values.size()) / inputs, inputs);
  Preprocess(rows, columns.Names, this->Preprocessing);
  Parameters given = this->GivenParameters();
  TakeMoments(rows, given);
  const Model model(given);

  const Range share = request.Share(rows.rows());
  constexpr double bytesPerRow = 64;
  this->WriteField(request, model, bytesPerRow * static_cast<double>(rows.rows()));
  const auto stored = NewArray<vtkDoubleArray>(PatternsArray, rows.rows(), inputs);
  std::copy(columns.Values.begin(), columns.Values.end(), stored->GetPointer(0));
  vtkFieldData* fieldData = request.Output<vtkDataObject>(0)->GetFieldData();
  fieldData->AddArray(stored);
  fieldData->AddArray(StringsOf("HebbianInputNames", columns.Names));

  WriteVertices(
    share.Size(),
    [&](Index k)
    {
      Vector pattern = Vector::Zero();
      pattern.head(inputs) = rows.row(share.Begin + k);
      return pattern;
    },
    request.Output<vtkPolyData>(1));
  if (request.Piece() == 0)
  {
    WriteEigenvectors(model.GetRule(), request.Output<vtkTable>(2));
  }
  request.Warn(columns.Warnings);
}
