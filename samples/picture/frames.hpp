#pragma once

#include <string>

namespace sample {

/// How many pictures an animated PNG or a multi-picture JPEG holds, which libvips takes for one. 1 for other files.
int uncountedFrames(const std::string& path, const std::string& loader);

} // namespace sample
