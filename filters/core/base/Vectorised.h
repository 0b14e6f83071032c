#pragma once

/// Compiles a function's loops for wider vectors too, to be chosen on the machine that runs them.
/// No multiply and add are fused, so every version gives the same bits.
#if defined(__x86_64__) && defined(__linux__) && defined(__GNUC__) && !defined(__clang__)
#define HEBBIAN_VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
/// For long rows of numbers, where the widest vectors pay too.
#define HEBBIAN_WIDELY_VECTORISED                                                                  \
  __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define HEBBIAN_VECTORISED
#define HEBBIAN_WIDELY_VECTORISED
#endif
