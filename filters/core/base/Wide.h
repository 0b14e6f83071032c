#pragma once

#include <cfloat>

#if LDBL_MANT_DIG < 64
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/eigen.hpp>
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
