#pragma once

#include <cfloat>

#if LDBL_MANT_DIG < 64
#include <Eigen/Core>
#include <boost/multiprecision/cpp_bin_float.hpp>
#endif

namespace hebbian
{

/// At least 64 bits of precision, also where long double is only a double.
#if LDBL_MANT_DIG < 64
using Wide = boost::multiprecision::cpp_bin_float_double_extended;
#else
using Wide = long double;
#endif

}

#if LDBL_MANT_DIG < 64
// Boost 1.74's own traits lack some that Eigen 3.4 needs.
template <>
struct Eigen::NumTraits<hebbian::Wide> : Eigen::GenericNumTraits<hebbian::Wide>
{
};
#endif
