#pragma once

#include "opencv2/xcudev/core/common.hpp"

#include <algorithm>

namespace cv::xcudev {

/// A value of one of several types, chosen at run time, so that one kernel serves them all. Kernels cannot use
/// std::variant.
template <class... Kinds>
class OneOf {
public:
    OneOf() = default;

    template <class Kind, class = std::enable_if_t<(std::is_same_v<Kind, Kinds> || ...)>>
    XCUDEV_INLINE OneOf(const Kind& value)
    {
        emplace(value);
    }

    /// A kernel should fill one where it lies: a copy of a whole OneOf goes a byte at a time.
    template <class Kind>
    XCUDEV_INLINE void emplace(const Kind& value)
    {
        index_ = indexOf<Kind, Kinds...>();
        *reinterpret_cast<Kind*>(bytes_) = value;
    }

    template <class Visitor>
    XCUDEV_INLINE auto visit(const Visitor& visitor) const
    {
        return visitFrom<Kinds...>(visitor);
    }

private:
    static constexpr size_t mostBytes = std::max({sizeof(Kinds)...});

    template <class Kind, class First, class... Others>
    XCUDEV_INLINE static constexpr int indexOf()
    {
        if constexpr (std::is_same_v<Kind, First>)
            return 0;
        else
            return 1 + indexOf<Kind, Others...>();
    }

    XCUDEV_CALLS_EITHER
    template <class First, class... Others, class Visitor>
    XCUDEV_INLINE auto visitFrom(const Visitor& visitor) const
    {
        if constexpr (sizeof...(Others) > 0) {
            if (index_ != indexOf<First, Kinds...>())
                return visitFrom<Others...>(visitor);
        }
        return visitor(*reinterpret_cast<const First*>(bytes_));
    }

    alignas(8) uint8_t bytes_[mostBytes];
    int index_;
};

/// Calls `visitor` with what a OneOf holds, or with any other value itself.
XCUDEV_CALLS_EITHER
template <class Value, class Visitor>
XCUDEV_INLINE auto visitHeld(const Value& value, const Visitor& visitor)
{
    return visitor(value);
}

template <class... Kinds, class Visitor>
XCUDEV_INLINE auto visitHeld(const OneOf<Kinds...>& value, const Visitor& visitor)
{
    return value.visit(visitor);
}

} // namespace cv::xcudev
