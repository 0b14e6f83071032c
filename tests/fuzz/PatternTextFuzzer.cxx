#include "../core/ParsedPatterns.h"
#include "core/base/Error.h"

#include <cstdint>
#include <cstdlib>
#include <set>

// Any bytes give either an InputError, or a table that is not empty, ragged or badly named.
// Their number picks the Header.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
  try
  {
    const hebbian::PatternTable table =
      hebbian::ParsePatterns({ reinterpret_cast<const char*>(data), size },
        hebbian::DecimalMark::Automatic, static_cast<hebbian::Header>(size % 3));
    std::set<std::string> names;
    std::set<std::size_t> lengths;
    for (const hebbian::PatternColumn& column : table.Columns)
    {
      names.insert(column.Name);
      lengths.insert(column.Numbers.size() + column.Texts.size());
    }
    if (lengths.size() != 1 || lengths.count(0) > 0 || names.size() != table.Columns.size() ||
      names.count("") > 0)
    {
      std::abort();
    }
  }
  catch (const hebbian::InputError&)
  {
    return 0;
  }
  return 0;
}
