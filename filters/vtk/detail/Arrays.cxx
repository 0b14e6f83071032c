#include "Arrays.h"

#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hebbian
{

void* AllocateValues(std::size_t bytes)
{
  void* values = std::malloc(std::max<std::size_t>(bytes, 1));
  if (!values)
  {
    throw std::bad_alloc();
  }
#ifdef MADV_HUGEPAGE
  // Faulting in small pages takes longer than computing what goes in them. This is only advice.
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20U;
  void* aligned = values;
  if (std::align(hugePage, hugePage, aligned, bytes))
  {
    madvise(aligned, bytes - bytes % hugePage, MADV_HUGEPAGE);
  }
#endif
  return values;
}

vtkSmartPointer<vtkStringArray> StringsOf(const char* name, const std::vector<std::string>& strings)
{
  auto array = vtkSmartPointer<vtkStringArray>::New();
  array->SetName(name);
  for (const std::string& text : strings)
  {
    array->InsertNextValue(text);
  }
  return array;
}

}
