#pragma once

#include "opencv2/xcudev/pixel.hpp"
#include "opencv2/xcudev/position.hpp"

// A finish stores what a sampler has read.

namespace cv::xcudev {

/// Rounds samples to the type of an ImageView or a ChannelView, and writes them there.
template <class View>
struct RoundingFinish {
    using Value = typename View::Value;

    View target;
    Transparency transparency;

    template <class Sample>
    XCUDEV_INLINE static Value convert(const Sample& sample)
    {
        return convertTo<typename Value::Channel>(sample);
    }

    template <class Sample>
    XCUDEV_INLINE void operator()(int x, int y, const Sample& sample) const
    {
        target(x, y) = convert(sample);
    }
};

/// One pixel of any resampling: the sampler reads where the mapping pointed, and the finish stores it.
template <class Sampler, class Finish>
XCUDEV_INLINE void resamplePixel(int x, int y, const Position& position, const Sampler& sampler, const Finish& finish)
{
    if (!finish.transparency.applies || sampler.covers(position, finish.transparency.slack))
        finish(x, y, sampler(position));
}

} // namespace cv::xcudev
