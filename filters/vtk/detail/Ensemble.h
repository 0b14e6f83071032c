#pragma once

class vtkPolyData;
class vtkTable;

namespace hebbian
{

class OnlineLearner;
class Request;

/// The size of a row of the table, with the sums behind it.
inline constexpr double BytesPerEnsembleRow = 200;

/// Tabulates the mean and spread of the runs on every process, beside the averaged rule's path.
/// A run that ended early counts for as long as it lasted.
void WriteEnsemble(
  Request& request, const OnlineLearner& learner, int inputs, vtkPolyData* runs, vtkTable* table);

}
