#pragma once

#include <cfloat>

// Windows starts each thread with its long doubles rounded to a double's 53 bits.
#if LDBL_MANT_DIG < 64 || defined(_WIN32)
#define HEBBIAN_WIDE_IN_SOFTWARE
#include <Eigen/Core>
#include <boost/multiprecision/cpp_bin_float.hpp>
#endif

namespace hebbian
{

/// At least 64 bits of precision, also where long double is only a double.
#ifdef HEBBIAN_WIDE_IN_SOFTWARE
using Wide = boost::multiprecision::cpp_bin_float_double_extended;
#else
using Wide = long double;
#endif

}

#ifdef HEBBIAN_WIDE_IN_SOFTWARE
// Boost 1.74's own traits lack some that Eigen 3.4 needs.
template <>
struct Eigen::NumTraits<hebbian::Wide> : Eigen::GenericNumTraits<hebbian::Wide>
{
};
#endif
