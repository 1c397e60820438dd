#pragma once

#include "libvips.hpp"

namespace sample {

/// Throws unless the bands are those of one colour, and perhaps its alpha.
void checkColours(const VImage& image);

/// Grey and RGB as they are. CMYK, Lab and the like become sRGB, with no profile.
VImage asGreyOrRgb(const VImage& image);

} // namespace sample
