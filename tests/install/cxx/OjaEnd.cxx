// Follows Oja's rule with correlated inputs, which must end on (1, 1) / sqrt(2).
#include <vtkHebbianTrajectories.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

#include <cmath>
#include <cstdlib>
#include <iostream>

int main()
{
  vtkNew<vtkHebbianTrajectories> source;
  source->SetCorrelation(0.5);
  source->SetNumberOfSteps(400);
  source->Update();

  vtkPolyData* path = vtkPolyData::SafeDownCast(source->GetOutput());
  const double* end = path->GetPoint(path->GetNumberOfPoints() - 1);
  std::cout << "w = (" << end[0] << ", " << end[1] << ")\n";
  const double error = std::hypot(end[0] - std::sqrt(0.5), end[1] - std::sqrt(0.5));
  return error < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
}
