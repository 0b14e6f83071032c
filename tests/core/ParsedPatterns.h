#pragma once

#include "core/patterns/PatternText.h"

#include <sstream>

namespace hebbian
{

struct PatternColumn
{
  std::string Name;
  std::vector<double> Numbers;
  std::vector<std::string> Texts;
};

struct PatternTable : Remarks
{
  std::vector<PatternColumn> Columns;
};

/// Reads text in memory into a table of its own.
inline PatternTable ParsePatterns(std::string_view text, DecimalMark mark = DecimalMark::Automatic,
  Header header = Header::Automatic)
{
  std::vector<PatternColumn> columns;
  TableSink sink;
  sink.AddNumbers = [&](const std::string& name, std::size_t rows)
  {
    return columns.emplace_back(PatternColumn{ name, std::vector<double>(rows), {} })
      .Numbers.data();
  };
  sink.AddTexts = [&](const std::string& name, const std::vector<std::string>& texts) {
    columns.push_back({ name, {}, texts });
  };
  std::istringstream stream{ std::string(text) };
  return { ReadPatternText({ stream, text.size() }, mark, header, sink), std::move(columns) };
}

}
