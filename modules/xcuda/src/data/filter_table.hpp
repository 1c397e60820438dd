#pragma once

#include "data/pixel_type.hpp"
#include "opencv2/xcuda/options.hpp"
#include "opencv2/xcudev/sample/filter.hpp"

#include <tuple>

namespace cv::xcuda::core {

/// OpenCV's flags for interpolation.
namespace flag {
constexpr int nearest = 0, linear = 1, cubic = 2, area = 3, lanczos4 = 4, linearExact = 5, nearestExact = 6;
constexpr int fillOutliers = 8, inverseMap = 16, relativeMap = 32;
} // namespace flag

/// How a filter's weights are applied. Most new filters are Taps or Widening.
enum class Rule {
    Taps,     ///< A fixed number of taps, summed in floats.
    Widening, ///< The filter widens as the image shrinks.
    Nearest,
    NearestExact,
    Linear, ///< As Taps, but bytes are resized in OpenCV's fixed point.
    LinearExact,
    Area,
    Overlap, ///< Area, where no axis shrinks.
    Spline,
    Vote,
    PyramidDown,
    PyramidUp
};

/// The calls that take a filter.
namespace use {
constexpr unsigned resize = 1, blob = 2, volumeResize = 4, warp = 8, blobWarp = 16, texture = 32, volumeWarp = 64;
constexpr unsigned resizes = resize | blob | volumeResize;
constexpr unsigned volumes = volumeResize | volumeWarp;
constexpr unsigned all = ~0U;
constexpr unsigned withTextures = all & ~(blob | blobWarp);
} // namespace use

template <class Filter>
struct FilterRow {
    using Weights = Filter;

    int flags;
    const char* name;
    Rule rule;
    unsigned uses;
};

/// Every filter of the library. Parsing, messages and the choice of kernels all follow from it.
constexpr std::tuple filterTable{
    FilterRow<NearestFilter>{flag::nearest, "INTER_NEAREST", Rule::Nearest, use::all},
    FilterRow<NearestFilter>{flag::nearestExact, "INTER_NEAREST_EXACT", Rule::NearestExact, use::resizes},
    FilterRow<LinearFilter>{flag::linear, "INTER_LINEAR", Rule::Linear, use::all},
    FilterRow<LinearFilter>{flag::linearExact, "INTER_LINEAR_EXACT", Rule::LinearExact, use::resize | use::blob},
    FilterRow<CubicFilter>{flag::cubic, "INTER_CUBIC", Rule::Taps, use::resize | use::blob | use::warp | use::blobWarp},
    FilterRow<LanczosFilter>{flag::lanczos4, "INTER_LANCZOS4", Rule::Taps, use::resize | use::blob | use::warp},
    FilterRow<Lanczos3Filter>{INTER_LANCZOS3, "INTER_LANCZOS3", Rule::Taps, use::resize | use::blob},
    FilterRow<MitchellFilter>{INTER_MITCHELL, "INTER_MITCHELL", Rule::Taps, use::resize | use::blob},
    FilterRow<LinearFilter>{flag::area, "INTER_AREA", Rule::Area, use::resizes},
    FilterRow<LinearFilter>{flag::linear | INTER_ANTIALIAS, "INTER_LINEAR | INTER_ANTIALIAS", Rule::Widening,
                            use::resizes},
    FilterRow<CatmullRomFilter>{flag::cubic | INTER_ANTIALIAS, "INTER_CUBIC | INTER_ANTIALIAS", Rule::Widening,
                                use::resizes},
    FilterRow<Lanczos3Filter>{INTER_LANCZOS3 | INTER_ANTIALIAS, "INTER_LANCZOS3 | INTER_ANTIALIAS", Rule::Widening,
                              use::resizes},
    FilterRow<MitchellFilter>{INTER_MITCHELL | INTER_ANTIALIAS, "INTER_MITCHELL | INTER_ANTIALIAS", Rule::Widening,
                              use::resizes},
    FilterRow<NearestFilter>{flag::nearest | INTER_HARDWARE, "INTER_NEAREST | INTER_HARDWARE", Rule::Nearest,
                             use::withTextures},
    FilterRow<LinearFilter>{flag::linear | INTER_HARDWARE, "INTER_LINEAR | INTER_HARDWARE", Rule::Linear,
                            use::withTextures},
    FilterRow<SplineFilter>{INTER_BSPLINE, "INTER_BSPLINE", Rule::Spline, use::volumes},
    FilterRow<VoteFilter>{INTER_LABEL, "INTER_LABEL", Rule::Vote, use::volumes}};

constexpr int filterRows = std::tuple_size_v<decltype(filterTable)>;

template <int Row>
using WeightsInRow = typename std::tuple_element_t<Row, std::remove_const_t<decltype(filterTable)>>::Weights;

template <int Row, unsigned Uses, Rule... Rules>
constexpr bool rowIsAmong = (std::get<Row>(filterTable).uses & Uses) != 0 &&
                            (sizeof...(Rules) == 0 || ((std::get<Row>(filterTable).rule == Rules) || ...));

/// A row of the table, chosen at run time.
struct Filter {
    int row;
    Rule rule;
    bool hardware; ///< Whether the texture unit may interpolate.
    bool byAlpha;  ///< Whether the last channel weighs the others.
    bool asTorch;

    /// For a rule that needs no row.
    XCUDEV_INLINE static Filter of(Rule rule) { return {0, rule, false, false, false}; }

    XCUDEV_INLINE bool isNearest() const { return rule == Rule::Nearest || rule == Rule::NearestExact; }

    /// Of a row whose rule is Taps or Widening.
    XCUDEV_INLINE int radius() const
    {
        int found = 0;
        visit<use::all, Rule::Taps, Rule::Widening>([&](auto weights) { found = decltype(weights)::radius; });
        return found;
    }

    /// Calls `visit` with the row's type. Only rows that have one of `Uses`, and any one of `Rules` if some are named,
    /// are compiled.
    template <unsigned Uses, Rule... Rules, class Visitor>
    XCUDEV_INLINE void visit(const Visitor& visitor) const
    {
        visitFrom<0, Uses, Rules...>(visitor);
    }

private:
    XCUDEV_CALLS_EITHER
    template <int Row, unsigned Uses, Rule... Rules, class Visitor>
    XCUDEV_INLINE void visitFrom(const Visitor& visitor) const
    {
        if constexpr (Row < filterRows) {
            if constexpr (rowIsAmong<Row, Uses, Rules...>) {
                if (row == Row)
                    return visitor(WeightsInRow<Row>{});
            }
            visitFrom<Row + 1, Uses, Rules...>(visitor);
        }
    }
};

/// The filter that `flags` name for a use. They may hold `otherFlags` beside it.
Filter parseFilter(const char* name, int flags, unsigned use, int otherFlags = 0);

/// The same for resizing images of a type, which also takes INTER_ALPHA and INTER_TORCH.
Filter parseResizeFilter(const char* name, int flags, unsigned use, PixelType type);

/// For flags that the library chooses itself.
inline Filter filterNamed(int flags)
{
    return parseFilter("a filter", flags, use::all);
}

inline bool hasFlag(int flags, int flag)
{
    return (flags & flag) != 0;
}

} // namespace cv::xcuda::core
