#pragma once

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <array>
#include <cstdlib>
#include <map>
#include <string>
#include <tuple>

namespace hebbian
{

/// Allocates an algorithm's arrays, mostly in memory that is already touched.
///
/// Only malloc can know that nobody holds an array's memory any more. But if it gets a whole output
/// back at once, it returns that to the system, and the next update faults it in again. So each
/// array is kept until its second successor is due: ParaView holds the first until it is replaced.
class RecentArrays
{
public:
  using Key = std::tuple<int, int, std::string>;

  /// Returns the array's memory, or null if there is none to be had.
  void* Allocate(const Key& key, vtkDataArray* array, vtkIdType size)
  {
    // Larger blocks always come straight from the system.
    constexpr std::size_t largest = std::size_t{ 32 } << 20U;
    const auto bytes = static_cast<std::size_t>(size * array->GetDataTypeSize());
    auto& kept = this->Arrays[key];
    kept = { bytes < largest ? array : nullptr, bytes < largest ? kept[0] : nullptr };
    void* values = std::malloc(bytes + 1);
    if (values)
    {
      array->SetVoidArray(values, size, 0);
    }
    return values;
  }

  void Clear() { this->Arrays.clear(); }

private:
  std::map<Key, std::array<vtkSmartPointer<vtkDataArray>, 2>> Arrays;
};

}
