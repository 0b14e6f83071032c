#include "core/model/ModelCache.h"

#include <mutex>

namespace hebbian
{
namespace
{

// The last model outlives its pipeline, so it must not hold much memory.
constexpr std::size_t MostRowsKept = 100000;

bool AreSame(const Parameters& a, const Parameters& b)
{
  const auto isSameMix = [](const auto& first, const auto& second)
  { return first.first == second.first && AreSame(*first.second, *second.second); };
  return a.Rule == b.Rule && FormatModel(a) == FormatModel(b) &&
    (a.Table && b.Table
        ? a.Table->Rows == b.Table->Rows && a.Table->Frequencies == b.Table->Frequencies
        : a.Table == b.Table) &&
    std::equal(a.Mixes.begin(), a.Mixes.end(), b.Mixes.begin(), b.Mixes.end(), isSameMix);
}

}

Model SharedModel(const Parameters& given)
{
  static std::mutex mutex;
  static std::optional<Model> last;
  {
    const std::lock_guard<std::mutex> lock(mutex);
    if (last && AreSame(last->AsGiven(), given))
    {
      return *last;
    }
  }
  Model model(given);
  const std::size_t rows = given.Table ? given.Table->Rows.size() * (1 + given.Mixes.size()) : 0;
  const std::lock_guard<std::mutex> lock(mutex);
  last = rows <= MostRowsKept ? std::optional(model) : std::nullopt;
  return model;
}

}
