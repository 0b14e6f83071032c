#pragma once

#include "core/base/Checks.h"
#include "core/base/Host.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// Makes a struct's members from a table with a ROW(type, name, check, default) for each. That row
/// is the only declaration of a property in the engine.
#define HEBBIAN_SETTINGS(TABLE)                                                                    \
  TABLE(HEBBIAN_MEMBER)                                                                            \
  template <class Self, class Visitor>                                                             \
  static void Visit(Self& self, const Visitor& visit)                                              \
  {                                                                                                \
    TABLE(HEBBIAN_VISIT)                                                                           \
  }
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define HEBBIAN_MEMBER(Type, name, check, ...) Type name{ __VA_ARGS__ };
#define HEBBIAN_VISIT(Type, name, check, ...) visit(#name, self.name, check);

namespace hebbian
{

/// Throws InputError for the first bad value.
template <class Struct>
const Struct& Checked(const Struct& settings)
{
  Struct::Visit(
    settings, [](const char* name, const auto& value, const auto& check) { check(name, value); });
  return settings;
}

/// A property that holds any number of values.
template <class Item>
struct List : std::vector<Item>
{
};

/// Follows each item in the text of a list of texts.
inline constexpr char EndOfItem = '\x1f';

/// One property, in the form that a host sets.
struct Setting
{
  const char* Name;
  hebbian_type Type;
  std::vector<double> Numbers;
  std::string Text;

  /// Returns whether the value is a new one.
  bool Assign(const double* numbers, const char* text)
  {
    if (this->Type == HEBBIAN_REAL_LIST || this->Type == HEBBIAN_TEXT_LIST)
    {
      return this->ExtendOrEmpty(numbers, text);
    }
    const std::string_view words = text ? text : "";
    if (words == this->Text && std::equal(this->Numbers.begin(), this->Numbers.end(), numbers))
    {
      return false;
    }
    std::copy_n(numbers, this->Numbers.size(), this->Numbers.begin());
    this->Text = words;
    return true;
  }

private:
  bool ExtendOrEmpty(const double* number, const char* text)
  {
    if (!text)
    {
      const bool hadItems = !this->Numbers.empty() || !this->Text.empty();
      this->Numbers.clear();
      this->Text.clear();
      return hadItems;
    }
    this->Type == HEBBIAN_REAL_LIST ? this->Numbers.push_back(*number)
                                    : this->Text.append(text).push_back(EndOfItem);
    return true;
  }
};

/// A plain vector is worked out by a job, and is no property.
template <class Value>
inline constexpr bool IsProperty = !std::is_same_v<std::decay_t<Value>, std::vector<double>>;

template <class... Structs>
std::vector<Setting> DefaultsOf()
{
  std::vector<Setting> settings;
  const auto add = [&](const char* name, const auto& value, const auto&)
  {
    using Value = std::decay_t<decltype(value)>;
    if constexpr (std::is_same_v<Value, std::string>)
    {
      settings.push_back({ name, HEBBIAN_TEXT, {}, value });
    }
    else if constexpr (std::is_arithmetic_v<Value>)
    {
      const hebbian_type whole = std::is_same_v<Value, bool> ? HEBBIAN_BYTE : HEBBIAN_INT;
      settings.push_back({ name, std::is_integral_v<Value> ? whole : HEBBIAN_REAL,
        { static_cast<double>(value) }, {} });
    }
    else if constexpr (std::is_same_v<Value, List<std::string>>)
    {
      settings.push_back({ name, HEBBIAN_TEXT_LIST, {}, {} });
    }
    else if constexpr (std::is_same_v<Value, List<double>>)
    {
      settings.push_back({ name, HEBBIAN_REAL_LIST, {}, {} });
    }
    else if constexpr (IsProperty<Value>)
    {
      settings.push_back({ name, HEBBIAN_REAL, { value.begin(), value.end() }, {} });
    }
  };
  (Structs::Visit(static_cast<const Structs&>(Structs()), add), ...);
  return settings;
}

/// The struct with its members taken from the settings of the same names, not yet checked.
template <class Struct>
Struct FilledFrom(const std::vector<Setting>& settings)
{
  Struct filled;
  for (const Setting& setting : settings)
  {
    Struct::Visit(filled,
      [&](std::string_view name, auto& value, const auto&)
      {
        using Value = std::decay_t<decltype(value)>;
        if (name != setting.Name)
        {
          return;
        }
        if constexpr (std::is_same_v<Value, std::string>)
        {
          value = setting.Text;
        }
        else if constexpr (std::is_arithmetic_v<Value>)
        {
          value = static_cast<Value>(setting.Numbers[0]);
        }
        else if constexpr (std::is_same_v<Value, List<std::string>>)
        {
          std::istringstream items(setting.Text);
          for (std::string item; std::getline(items, item, EndOfItem);)
          {
            value.push_back(item);
          }
        }
        else if constexpr (std::is_same_v<Value, List<double>>)
        {
          value.assign(setting.Numbers.begin(), setting.Numbers.end());
        }
        else
        {
          std::copy_n(setting.Numbers.begin(), value.size(), value.begin());
        }
      });
  }
  return filled;
}

}
