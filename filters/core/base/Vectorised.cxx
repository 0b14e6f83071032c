#include "core/base/Vectorised.h"

#ifdef HEBBIAN_CHOOSES_VECTORS
#include <cpuid.h>
#endif

namespace hebbian
{

// zig, which compiles the download, cannot link __builtin_cpu_supports or target_clones.
Vectors WidestVectors()
{
#ifdef HEBBIAN_CHOOSES_VECTORS
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) && (c & bit_OSXSAVE) &&
    __get_cpuid_count(7, 0, &a, &b, &c, &d))
  {
    unsigned preserved = 0;
    __asm__ volatile("xgetbv" : "=a"(preserved), "=d"(d) : "c"(0));
    const auto has = [&](unsigned instructions, unsigned registers)
    { return (b & instructions) == instructions && (preserved & registers) == registers; };
    constexpr unsigned avxRegisters = 0x06;
    constexpr unsigned avx512Registers = 0xe6;
    if (has(bit_AVX2 | bit_AVX512F, avx512Registers))
    {
      return Vectors::Avx512;
    }
    if (has(bit_AVX2, avxRegisters))
    {
      return Vectors::Avx2;
    }
  }
#endif
  return Vectors::Baseline;
}

}
