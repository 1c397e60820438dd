#pragma once

#include "data/gains.hpp"
#include "data/images.hpp"
#include "data/tensor.hpp"

namespace cv::xcuda::core {

/// Where a call puts its images. The caller's side of the library allocates them, after every check has passed.
class ImageResults {
public:
    /// Throws if `allocate` would refuse, for a call that has another result to allocate first.
    virtual void check(const Images& shapes) = 0;
    /// With `clears`, what it has to allocate starts as zeros, for work that writes only some pixels.
    virtual Images allocate(const Images& shapes, bool clears) = 0;

    std::optional<GainArguments> conversion; ///< What to apply as they are stored.

protected:
    ~ImageResults() = default;
};

/// The same for a tensor.
class TensorResult {
public:
    virtual Tensor allocate(const Shape& shape, PixelType type, bool clears) = 0;
    /// Empties it, if the call could have allocated it.
    virtual void release() = 0;

protected:
    ~TensorResult() = default;
};

} // namespace cv::xcuda::core
