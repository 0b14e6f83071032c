#include "vtkHebbianModelSource.h"

#include "core/Error.h"
#include "core/Parameters.h"

#include <algorithm>

void vtkHebbianModelSource::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Rule: " << this->Rule << "\n";
  os << indent << "Correlation: " << this->Correlation << "\n";
  os << indent << "Alpha: " << this->Alpha << "\n";
  os << indent << "Tau: " << this->Tau << "\n";
  os << indent << "WeightBounds: " << hebbian::Listed(this->WeightBounds) << "\n";
  os << indent << "NumberOfInputs: " << this->NumberOfInputs << "\n";
  os << indent << "UseCorrelationMatrix: " << this->UseCorrelationMatrix << "\n";
  os << indent << "CorrelationMatrix: " << hebbian::Listed(this->CorrelationMatrix) << "\n";
  os << indent << "ThresholdTau: " << this->ThresholdTau << "\n";
  os << indent << "Equation: " << this->Equation << "\n";
  os << indent << "A: " << this->A << "\n";
  os << indent << "B: " << this->B << "\n";
  os << indent << "C: " << this->C << "\n";
  os << indent << "ClipToBounds: " << this->ClipToBounds << "\n";
  os << indent << "AutomaticWindow: " << this->AutomaticWindow << "\n";
  os << indent << "Window: " << hebbian::Listed(this->Window) << "\n";
  os << indent << "MemoryLimit: " << this->MemoryLimit << "\n";
  os << indent << "WorkLimit: " << this->WorkLimit << "\n";
}

hebbian::Parameters vtkHebbianModelSource::GivenParameters() const
{
  hebbian::Parameters given;
  given.Rule = this->Rule;
  given.Correlation = this->Correlation;
  given.Alpha = this->Alpha;
  given.Tau = this->Tau;
  std::copy_n(this->WeightBounds, 2, given.WeightBounds.begin());
  given.NumberOfInputs = this->NumberOfInputs;
  given.UseCorrelationMatrix = this->UseCorrelationMatrix;
  std::copy_n(this->CorrelationMatrix, 6, given.CorrelationMatrix.begin());
  given.ThresholdTau = this->ThresholdTau;
  given.Equation = this->Equation;
  given.A = this->A;
  given.B = this->B;
  given.C = this->C;
  given.ClipToBounds = this->ClipToBounds;
  given.AutomaticWindow = this->AutomaticWindow;
  std::copy_n(this->Window, 6, given.Window.begin());
  given.MemoryLimit = this->MemoryLimit;
  given.WorkLimit = this->WorkLimit;
  return given;
}
