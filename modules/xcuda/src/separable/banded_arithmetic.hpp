#pragma once

#include "separable/resize_method.hpp"
#include "separable/tap_arithmetic.hpp"
#include "separable/tap_placements.hpp"

// An arithmetic of the banded passes names the `Value` that it reads and makes, what lies `Between` its passes, and its
// `Weight`. It turns the weights of each rule that it `takes` into those.

namespace cv::xcuda::core {

enum class Summation { PillowBytes, TapBytes, AreaBytes, Floats, Doubles };

/// 22-bit weights, and bytes between the passes.
struct PillowBytes {
    using Value = uint8_t;
    using Between = uint8_t;
    using Weight = int;
    static constexpr Summation summation = Summation::PillowBytes;
    static constexpr int weightBytes = 3;
    static constexpr int bits = 22;
    static constexpr double one = 1 << bits;

    RoundingShift<bits> roundFirst, roundSecond;

    XCUDEV_INLINE static PillowBytes of(const ResizeMethod& /*method*/) { return {}; }
    XCUDEV_INLINE static constexpr bool takes(Rule rule) { return rule == Rule::Widening; }

    XCUDEV_INLINE static int fromShare(double share, int precision)
    {
        return static_cast<int>(fma(share, double(1 << precision), copysign(0.5, share))) * (1 << (bits - precision));
    }

    XCUDEV_INLINE static uint8_t premultiplied(uint8_t colour, uint8_t alpha)
    {
        const int product = colour * alpha + 128;
        return static_cast<uint8_t>((product + (product >> 8)) >> 8);
    }

    XCUDEV_INLINE static uint8_t straightened(uint8_t colour, uint8_t alpha)
    {
        return alpha == 0 ? colour : saturateToByte(UINT8_MAX * colour / alpha);
    }
};

/// The sums of ByteFilterArithmetic, which are exact for the pyramids.
struct TapBytes {
    using Value = uint8_t;
    using Between = int16_t;
    using Weight = int;
    static constexpr Summation summation = Summation::TapBytes;
    static constexpr int weightBytes = 2;

    ByteFilterArithmetic::RoundAcross roundFirst;
    ByteFilterArithmetic::RoundDown roundSecond;

    XCUDEV_INLINE static TapBytes of(const ResizeMethod& /*method*/) { return {}; }
    XCUDEV_INLINE static constexpr bool takes(Rule rule) { return rule == Rule::Taps; }

    template <int Count>
    XCUDEV_INLINE static Taps<Count, int> fromTaps(const Taps<Count>& placed)
    {
        return inFixedPoint<ByteFilterArithmetic::weightBits>(placed);
    }
};

/// A whole pixel weighs a power of two, and each span the same in all. So boxes at whole ratios are summed exactly, if
/// the first pass takes up to `maxExactRatio` pixels.
struct AreaBytes {
    using Value = uint8_t;
    using Between = uint16_t;
    using Weight = int;
    static constexpr Summation summation = Summation::AreaBytes;
    static constexpr int weightBytes = 2;
    static constexpr int totalBits = 14, droppedBits = 6;
    static constexpr double maxExactRatio = 1 << (totalBits - droppedBits);

    struct Mean {
        static constexpr int half = 0;
        float scale, bias;

        XCUDEV_INLINE int operator()(int sum) const
        {
            // Adding it rounds to a whole number, and leaves that in the low bits.
            constexpr float shifter = 0x1.8p23F;
            return bitCast<int>((static_cast<float>(sum) * scale + bias) + shifter) - bitCast<int>(float{shifter});
        }
    };

    RoundingShift<droppedBits> roundFirst;
    Mean roundSecond;

    XCUDEV_INLINE static AreaBytes of(const ResizeMethod& method)
    {
        const double scale = method.box.area != 0 ? method.box.inverse / (unit(method.x) * unit(method.y))
                                                  : 1 / (total(method.x) * total(method.y));
        return {{}, {static_cast<float>(scale * (1 << droppedBits)), method.box.bias}};
    }

    XCUDEV_INLINE static constexpr bool takes(Rule rule) { return rule == Rule::Area; }

    /// A last span that the image's edge cuts is scaled to the same total, so its weights are rounded.
    XCUDEV_INLINE static bool suits(const ResizeAxis& axis, const BoxRounding& box)
    {
        constexpr double maxCutRatio = 32, maxRatio = 1 << (totalBits - 1);
        const bool isCut = axis.exactEdge(axis.dstSize) > axis.srcSize;
        return isCut ? box.area == 0 && axis.ratio <= maxCutRatio : axis.ratio <= maxRatio;
    }

    struct Overlaps {
        double length, scale, total;

        XCUDEV_INLINE int operator()(double from, double to) const
        {
            return static_cast<int>((to == length ? total : rint(to * scale)) - rint(from * scale));
        }
    };

    XCUDEV_INLINE static Overlaps overlaps(const ResizeAxis& axis, double length)
    {
        const bool isCut = length * unit(axis) < total(axis) - 1;
        return {length, isCut ? total(axis) / length : unit(axis), total(axis)};
    }

private:
    /// The largest power of two that keeps a span's total within its bits.
    XCUDEV_INLINE static double unit(const ResizeAxis& axis)
    {
        constexpr int mantissaBits = 52, one = 1023;
        const auto exponent = int((bitCast<uint64_t>(axis.ratio) - 1) >> mantissaBits) - one + 1;
        return bitCast<double>(uint64_t(one + totalBits - exponent) << mantissaBits);
    }

    XCUDEV_INLINE static double total(const ResizeAxis& axis) { return rint(unit(axis) * axis.ratio); }
};

/// Sums in floats or doubles, tap by tap as addTap has them.
template <class Sum>
struct Reals {
    using Value = Sum;
    using Between = Sum;
    using Weight = Sum;
    static constexpr Summation summation = sizeof(Sum) == sizeof(float) ? Summation::Floats : Summation::Doubles;
    static constexpr int weightBytes = sizeof(Sum);
    static constexpr double one = 1;

    BoxRounding box; ///< If it has an area, pixels weigh 1, and a sum still has to become a mean.

    XCUDEV_INLINE static Reals of(const ResizeMethod& method) { return {method.box}; }
    XCUDEV_INLINE static constexpr bool takes(Rule /*rule*/) { return true; }

    XCUDEV_INLINE static Sum fromShare(double share, int /*precision*/) { return static_cast<Sum>(share); }

    template <class Placed>
    XCUDEV_INLINE static Placed fromTaps(const Placed& placed)
    {
        return placed;
    }

    struct Overlaps {
        double scale;

        XCUDEV_INLINE Sum operator()(double from, double to) const { return static_cast<Sum>((to - from) * scale); }
    };

    XCUDEV_INLINE Overlaps overlaps(const ResizeAxis& /*axis*/, double length) const
    {
        return {box.area != 0 ? 1 : 1 / length};
    }

    XCUDEV_INLINE static Sum premultiplied(Sum colour, Sum alpha) { return alpha != 0 ? colour * alpha : 0; }
    XCUDEV_INLINE static Sum straightened(Sum colour, Sum alpha) { return alpha <= 0 ? 0 : colour / alpha; }
};

template <class Arithmetic>
constexpr bool sumsIntegers = std::is_integral_v<typename Arithmetic::Value>;

/// Whether it can weigh colours by their alpha.
template <class Arithmetic>
constexpr bool takesAlpha = std::is_same_v<typename Arithmetic::Value, typename Arithmetic::Between>;

/// Floats or doubles.
XCUDEV_INLINE Summation realSummationFor(const ResizeMethod& method, Depth depth)
{
    constexpr float maxExactBox = 256;   // A float holds the sum of this many 16-bit values exactly.
    constexpr double maxFloatTaps = 128; // And of this many weighted ones to within half a level.
    const Rule rule = method.filter.rule;
    const int perPixel = rule == Rule::Widening ? 2 * method.filter.radius() : rule == Rule::Area ? 1 : 0;
    const bool floatsSuffice = (method.x.ratio + method.y.ratio) * perPixel <= maxFloatTaps &&
                               method.box.area <= maxExactBox && depth != Depth::S32 && depth != Depth::F64;
    return floatsSuffice ? Summation::Floats : Summation::Doubles;
}

/// For images.
XCUDEV_INLINE Summation summationFor(const ResizeMethod& method, Depth depth)
{
    const Rule rule = method.filter.rule;
    if (depth == Depth::U8 && (rule == Rule::Widening || rule == Rule::Nearest))
        return Summation::PillowBytes;
    if (depth != Depth::U8 || method.filter.byAlpha)
        return realSummationFor(method, depth);
    if (rule != Rule::Area)
        return Summation::TapBytes;
    return AreaBytes::suits(method.x, method.box) && AreaBytes::suits(method.y, method.box) ? Summation::AreaBytes
                                                                                            : Summation::Doubles;
}

/// Calls `visit` with the arithmetic of a summation. Those of bytes are compiled only `WithBytes`.
template <bool WithBytes, class Visitor>
void visitArithmetic(Summation summation, const Visitor& visit)
{
    if constexpr (WithBytes) {
        switch (summation) {
        case Summation::PillowBytes: return visit(PillowBytes{});
        case Summation::TapBytes: return visit(TapBytes{});
        case Summation::AreaBytes: return visit(AreaBytes{});
        default: break;
        }
    }
    summation == Summation::Floats ? visit(Reals<float>{}) : visit(Reals<double>{});
}

} // namespace cv::xcuda::core
