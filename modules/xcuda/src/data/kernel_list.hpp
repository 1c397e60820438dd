#pragma once

#include "data/pixel_type.hpp"

namespace cv::xcuda::core {

/// A list from the host. A short one travels in the arguments of the kernel that reads it, which spares a launch.
struct KernelList {
    const uint8_t* elsewhere;
    Array<uint64_t, 384> own; ///< Leaves a quarter of the 4 KB that a kernel's arguments may take.

    XCUDEV_INLINE const uint8_t* bytes() const
    {
        return elsewhere != nullptr ? elsewhere : reinterpret_cast<const uint8_t*>(&own);
    }

    template <class T>
    XCUDEV_INLINE const T* as() const
    {
        return reinterpret_cast<const T*>(bytes());
    }
};

} // namespace cv::xcuda::core
