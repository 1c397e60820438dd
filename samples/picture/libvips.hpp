#pragma once

#include "picture.hpp"

#include <vips/vips8>

// Between libvips and OpenCV.

namespace sample {

using vips::VImage;

/// Call it before anything else of libvips.
void startLibvips();

/// The first of libvips' errors in one line, or else its last warning. It forgets them all.
std::string takeComplaint();

/// libjpeg and libtiff only warn of some data that is missing, and make up the rest. This throws if they have.
void checkNoDamage();

/// The pixels in libvips' order, grey or RGB and then alpha, with the profile.
VImage imageOf(const Picture& picture);

/// The reverse, for an image that is grey or RGB.
Picture pictureOf(const VImage& image);

} // namespace sample
