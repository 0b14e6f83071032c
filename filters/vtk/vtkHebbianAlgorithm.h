/**
 * @class vtkHebbianAlgorithm
 * @brief Pipeline behaviour shared by every Hebbian source and filter.
 *
 * Subclasses implement Compute() and throw on bad input. This class turns the exception into one
 * error and empty outputs, so the pipeline works again as soon as the input is corrected.
 */
#ifndef vtkHebbianAlgorithm_h
#define vtkHebbianAlgorithm_h

#include "vtkHebbianFiltersModule.h"

#include <vtkAlgorithm.h>

#include <memory>
#include <string>
#include <vector>

class vtkDataObject;

namespace hebbian
{
class PeerSums;
class Request;
}

class VTKHEBBIANFILTERS_EXPORT vtkHebbianAlgorithm : public vtkAlgorithm
{
public:
  vtkTypeMacro(vtkHebbianAlgorithm, vtkAlgorithm);

  /// The data on an output port.
  vtkDataObject* GetOutput(int port = 0) { return this->GetOutputDataObject(port); }

  /// Feeds the first input port with data that has no pipeline.
  void SetInputData(vtkDataObject* input) { this->SetInputDataObject(0, input); }

  vtkTypeBool ProcessRequest(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) override;

protected:
  vtkHebbianAlgorithm();
  ~vtkHebbianAlgorithm() override;

  /// Declares the ports by the class names of their data. Call once, from the constructor.
  void SetPorts(std::vector<const char*> inputTypes, std::vector<const char*> outputTypes);

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;

  /// Announces extents and times. An exception here is dropped: Compute() reports the cause.
  virtual void Describe(hebbian::Request&) {}

  /// Fills the outputs with this process's piece.
  virtual void Compute(hebbian::Request& request) = 0;

  /// Whether every process reads all of this input, rather than its own piece.
  virtual bool ReadsWholeInput(int) { return false; }

  /// Whether Compute() sums over processes, which must then hear of each other's failures.
  virtual bool SumsOverProcesses() { return false; }

private:
  vtkHebbianAlgorithm(const vtkHebbianAlgorithm&) = delete;
  void operator=(const vtkHebbianAlgorithm&) = delete;

  void RequestInformation(hebbian::Request& request);
  void RequestUpdateExtent(hebbian::Request& request);
  void RequestData(hebbian::Request& request);
  void Report(const std::string& error);
  vtkMTimeType PipelineTime();

  std::vector<const char*> InputTypes;
  std::vector<const char*> OutputTypes;
  std::unique_ptr<hebbian::PeerSums> Sums;
  std::string LastError;
  vtkMTimeType LastErrorTime = 0;
};

#endif
