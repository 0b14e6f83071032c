#pragma once

#include "core/datasets/Input.h"

namespace hebbian
{

/// The width and height of a 2-D image, which may lie in any plane of the axes. Throws InputError.
std::array<Index, 2> SidesOf(const Input& image);

/// The brightness of all of that image, by x and y, on every process. Throws InputError.
Eigen::MatrixXd BrightnessOf(const Input& image);

}
