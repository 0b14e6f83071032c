#include "core/datasets/Output.h"

#include "core/base/Executor.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hebbian
{

void* Output::AllocateValues(const Slot& slot, hebbian_type type, [[maybe_unused]] std::size_t size,
  Index tuples, int components) const
{
  hebbian_array array = { slot.Name.c_str(), slot.Place, slot.Role, type, components, tuples, 0,
    nullptr, {} };
  Require(this->Host.put(this->Host.context, this->Port, &array));
#ifdef MADV_HUGEPAGE
  // Faulting in small pages takes longer than computing what goes in them. This is only advice.
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20U;
  std::size_t bytes = size * tuples * components;
  if (void* aligned = array.values; std::align(hugePage, hugePage, aligned, bytes))
  {
    madvise(aligned, bytes - bytes % hugePage, MADV_HUGEPAGE);
  }
#endif
  return array.values;
}

void Output::PutTexts(const Slot& slot, const std::vector<std::string>& texts) const
{
  std::string joined;
  for (const std::string& text : texts)
  {
    joined.append(text, 0, text.find('\0')).push_back('\0');
  }
  hebbian_array array = { slot.Name.c_str(), slot.Place, slot.Role, HEBBIAN_TEXT, 1,
    static_cast<Index>(texts.size()), static_cast<Index>(joined.size()), joined.data(), {} };
  Require(this->Host.put(this->Host.context, this->Port, &array));
}

void Output::RemoveFieldData(const char* name) const
{
  this->AllocateValues({ HEBBIAN_FIELD_DATA, name }, HEBBIAN_ABSENT, 0, 0, 1);
}

}
