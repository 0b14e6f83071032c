#pragma once

#include <vtkDoubleArray.h>
#include <vtkSmartPointer.h>
#include <vtkStringArray.h>
#include <vtkTable.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace hebbian
{

/// Memory that free() releases. Throws std::bad_alloc.
void* AllocateValues(std::size_t bytes);

/// An array whose values are not yet set.
template <class Array>
vtkSmartPointer<Array> NewArray(const std::string& name, vtkIdType tuples, int components = 1)
{
  using Value = typename Array::ValueType;
  const vtkIdType size = tuples * components;
  auto array = vtkSmartPointer<Array>::New();
  array->SetName(name.c_str());
  array->SetNumberOfComponents(components);
  array->SetArray(static_cast<Value*>(AllocateValues(sizeof(Value) * size)), size, 0);
  return array;
}

/// An array of valueAt(0), valueAt(1), and so on.
template <class Array, class Function>
vtkSmartPointer<Array> ArrayOf(const std::string& name, vtkIdType size, const Function& valueAt)
{
  auto array = NewArray<Array>(name, size);
  for (vtkIdType k = 0; k < size; ++k)
  {
    array->SetValue(k, valueAt(k));
  }
  return array;
}

template <class Array, class Value>
vtkSmartPointer<Array> ArrayOf(const std::string& name, const std::vector<Value>& values)
{
  return ArrayOf<Array>(
    name, static_cast<vtkIdType>(values.size()), [&](vtkIdType k) { return values[k]; });
}

vtkSmartPointer<vtkStringArray> StringsOf(
  const char* name, const std::vector<std::string>& strings);

/// For a quantity derived from finite weights: one that overflowed becomes 1e308, and NaN zero.
inline double Saturated(double value)
{
  return std::isnan(value) ? 0 : std::min(std::max(value, -1e308), 1e308);
}

/// Adds a column of real numbers: valueAt(0), valueAt(1), and so on.
template <class Function>
void AddColumn(vtkTable* table, const std::string& name, vtkIdType rows, const Function& valueAt)
{
  table->AddColumn(
    ArrayOf<vtkDoubleArray>(name, rows, [&](vtkIdType k) { return Saturated(valueAt(k)); }));
}

}
