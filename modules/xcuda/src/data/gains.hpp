#pragma once

#include "data/numbers.hpp"
#include "opencv2/xcudev/color/gain.hpp"

#include <algorithm>
#include <optional>

namespace cv::xcuda::core {

/// A gain or an offset, as a call was given it.
struct ChannelNumbers {
    ChannelDoubles values;
    bool plain;                  ///< Whether they are one number, for every channel but alpha.
    std::optional<Numbers> rows; ///< In their place, a row for each item.
};

struct GainArguments {
    ChannelNumbers gain, offset;
    int ddepth;
    const char* offsetName = "offset";
};

/// A number for each channel of each item. With more than four channels, all have the same.
struct ItemNumbers {
    Array<float, 4> common;
    NumberRows each; ///< Used if it has data.
    bool keepsAlpha; ///< Whether alpha then takes the common number.

    XCUDEV_INLINE Array<float, 4> forItem(int item) const
    {
        Array<float, 4> numbers = common;
        if (each.data != nullptr) {
            XCUDEV_UNROLL
            for (int c = 0; c < 4; ++c)
                if (c != alphaChannel || !keepsAlpha)
                    numbers[c] = static_cast<float>(each(item, lesser(c, each.perItem - 1)));
        }
        return numbers;
    }

    bool areAlikeIn(int channels) const
    {
        if (each.data != nullptr)
            return channels == 1 || (each.perItem == 1 && !keepsAlpha);
        return std::all_of(common.items, common.items + std::min(channels, 4),
                           [&](float number) { return number == common[0]; });
    }
};

struct ItemGains {
    ItemNumbers gain, offset;

    /// The functor of one item.
    template <class Out, int N>
    XCUDEV_INLINE GainOffset<Out, N> as(int item) const
    {
        return {bitCast<Array<float, N>>(gain.forItem(item)), bitCast<Array<float, N>>(offset.forItem(item))};
    }
};

/// The gains that change no value: adding -0 keeps even the sign of a zero.
constexpr ItemGains unitGains{{{{1, 1, 1, 1}}, {}, false}, {{{-0.0F, -0.0F, -0.0F, -0.0F}}, {}, false}};

} // namespace cv::xcuda::core
