#pragma once

#include <string>

namespace sample {

/// What a TIFF's tags say and libvips does not pass on.
struct TiffFacts {
    bool premultipliedFloats = false;
    int pagesInOne = 1; ///< ImageJ's large stacks have one directory, and raw photographs have theirs below it.
};

/// Throws the reason for a TIFF that libvips would misread, or refuse without naming one. Other files pass.
TiffFacts inspectTiff(const std::string& path);

} // namespace sample
