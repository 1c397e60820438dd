#pragma once

#include "support/pixels.hpp"

#include <string>

// Pictures in files. libvips reads and writes them.

namespace sample {

/// Half as many again as a multi-shot camera back makes.
constexpr int mostMegapixels = 600;

struct Picture {
    cv::Mat pixels;        ///< Upright, in the file's depth: grey, BGR, or BGR and straight alpha.
    bool grey = false;     ///< Grey with alpha has four channels too, of which three are equal.
    std::string profile{}; ///< The ICC profile of the pixels. With none they are sRGB.
    int pages = 1;         ///< In the file that it came from.
};

/// The photograph that ships with the samples.
std::string defaultPicture();

/// Reads a file's first picture, and says so if it has more.
Picture readPicture(const std::string& path);

/// The pixels with their profile applied, for work that mixes pictures or shows them.
cv::Mat inSrgb(const Picture& picture);

/// Throws unless the name's extension is that of a format that can be written.
void checkWritable(const std::string& path);

/// Throws if a result made from one picture of `input` would replace the others.
void checkKeepsPages(const std::string& output, const std::string& input, const Picture& picture);

/// Writes a picture with its depth, alpha and profile if the format can hold them, and says where. Otherwise values
/// are scaled to the nearest depth that it can hold, and the picture is laid over white.
void writePicture(const std::string& path, const Picture& picture);

} // namespace sample
