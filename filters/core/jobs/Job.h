#pragma once

#include "core/datasets/Request.h"

#include <vector>

namespace hebbian
{

struct Port
{
  const char* Name;
  const char* DataType;
  bool IsOptional = false;
};

///@{
/// The types of data, by VTK's names.
inline constexpr const char* AnyData = "vtkDataObject";
inline constexpr const char* ImageData = "vtkImageData";
inline constexpr const char* PolyData = "vtkPolyData";
inline constexpr const char* TableData = "vtkTable";
///@}

/// A source or filter: settings and inputs in, data sets out.
struct Job
{
  const char* Name = "";
  std::vector<Port> Inputs;
  std::vector<Port> Outputs;
  std::vector<Setting> Defaults;

  /// Fills the outputs with this process's piece. Throws InputError.
  void (*Compute)(const Request&) = nullptr;

  /// Announces extents and times, if it has any. What it throws is left for Compute to report.
  void (*Describe)(const Request&) = nullptr;

  /// Whether Compute sums or gathers over processes, which must then hear of each other's failures.
  bool IsCollective = false;
  /// The same for Describe, where the shape of an output depends on the input's data.
  bool IsDescribedCollectively = false;
};

}
