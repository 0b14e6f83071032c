#pragma once

#include <vtkDataObject.h>
#include <vtkInformationVector.h>

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

class vtkAlgorithm;
class vtkInformation;
class vtkMultiProcessController;

namespace hebbian
{

class PeerSums;

/// The run was aborted, or failed on another process, which has said why.
struct Interrupted : std::exception
{
};

/// The half-open range of indices [Begin, End).
struct Range
{
  vtkIdType Begin = 0;
  vtkIdType End = 0;

  vtkIdType Size() const { return this->End - this->Begin; }
};

/// One pass of the pipeline: its data, its piece, and the threads and processes that share it.
class Request
{
public:
  Request(vtkAlgorithm* algorithm, vtkInformation* request, vtkInformationVector** inputs,
    vtkInformationVector* outputs, PeerSums& sums);

  /// Null for an optional port with no connection.
  vtkInformation* InputInformation(int port) const;
  vtkInformation* OutputInformation(int port) const;

  template <class Data>
  Data* Input(int port) const
  {
    return Data::SafeDownCast(vtkDataObject::GetData(this->InputInformation(port)));
  }
  template <class Data>
  Data* Output(int port) const
  {
    return Data::SafeDownCast(vtkDataObject::GetData(this->OutputInformation(port)));
  }

  int NumberOfOutputs() const { return this->Outputs->GetNumberOfInformationObjects(); }

  /// The output port whose update caused this pass.
  int AskingPort() const { return this->Port; }
  int Piece() const;
  int NumberOfPieces() const;
  std::optional<double> Time() const;

  /// This piece's block of `count` items. Piece 0 has the first item and the largest block.
  Range Share(vtkIdType count) const;

  /// Warns of something that every piece finds, so only the first says it.
  void Warn(const std::string& message) const;
  void Warn(const std::vector<std::string>& messages) const;
  void WarnOfPiece(const std::string& message) const;

  /// Runs `work` over blocks of [0, count) on all threads, with progress and abort checks.
  /// The first exception that `work` throws is thrown again here.
  void ForEach(vtkIdType count, const std::function<void(Range)>& work) const;
  void ForEachOne(vtkIdType count, const std::function<void(vtkIdType)>& work) const;

  /// The processes that make the other pieces; null if there are none.
  vtkMultiProcessController* Peers() const;

  /// Sums the values over this process and its peers.
  void SumOverProcesses(double* values, vtkIdType count);

private:
  vtkAlgorithm* Algorithm;
  PeerSums& Sums;
  vtkInformationVector** Inputs;
  vtkInformationVector* Outputs;
  int Port;
};

}
