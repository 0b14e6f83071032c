#pragma once

#include "core/base/Host.h"
#include "core/base/Weights.h"

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

namespace hebbian
{

/// For a quantity derived from finite weights: one that overflowed becomes 1e308, and NaN zero.
inline double Saturated(double value)
{
  return std::isnan(value) ? 0 : std::min(std::max(value, -1e308), 1e308);
}

/// Where an array goes, and under what name.
struct Slot
{
  hebbian_place Place;
  std::string Name = {};
  hebbian_role Role = HEBBIAN_PLAIN;
};

/// A data set that the host holds. Its arrays are of double, int or Index, or of text.
struct Output
{
  const hebbian_host& Host;
  int Port;

  /// Adds an array whose values are not yet set. Throws std::bad_alloc.
  template <class Value>
  Value* Allocate(const Slot& slot, Index tuples, int components = 1) const
  {
    const hebbian_type whole = sizeof(Value) == sizeof(Index) ? HEBBIAN_ID : HEBBIAN_INT;
    return static_cast<Value*>(this->AllocateValues(
      slot, std::is_integral_v<Value> ? whole : HEBBIAN_REAL, sizeof(Value), tuples, components));
  }

  /// Adds an array of valueAt(0), valueAt(1), and so on.
  template <class Value, class Function>
  Value* Fill(const Slot& slot, Index size, const Function& valueAt) const
  {
    auto* values = this->Allocate<Value>(slot, size);
    for (Index k = 0; k < size; ++k)
    {
      values[k] = static_cast<Value>(valueAt(k));
    }
    return values;
  }

  template <class Value>
  void Put(const Slot& slot, const std::vector<Value>& values) const
  {
    std::copy(
      values.begin(), values.end(), this->Allocate<Value>(slot, static_cast<Index>(values.size())));
  }
  void PutTexts(const Slot& slot, const std::vector<std::string>& texts) const;

  /// Adds a column of real numbers to a table.
  template <class Function>
  void AddColumn(const std::string& name, Index rows, const Function& valueAt) const
  {
    this->Fill<double>(
      { HEBBIAN_ROW_DATA, name }, rows, [&](Index k) { return Saturated(valueAt(k)); });
  }

  void RemoveFieldData(const char* name) const;
  void Clear() const { Require(this->Host.clear(this->Host.context, this->Port)); }

private:
  void* AllocateValues(
    const Slot& slot, hebbian_type type, std::size_t size, Index tuples, int components) const;
};

}
