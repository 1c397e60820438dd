#pragma once

#include "opencv2/xcudev/filter.hpp"
#include "opencv2/xcudev/spline_border.hpp"
#include "opencv2/xcudev/volume_view.hpp"

// The sampler of three dimensions. Its source has a `Value`, a `size` and `operator()(x, y, z)`.

namespace cv::xcudev {

template <class Real>
using Position3 = Array<BasicCoordinate<Real>, 3>;

/// For labels: the eight neighbours vote with their trilinear weights.
struct VoteFilter : LinearFilter {};

/// Whether a filter picks one of its taps, as against summing them.
template <class Filter>
constexpr bool picks = Filter::taps == 1 || std::is_same_v<Filter, VoteFilter>;

template <class Filter, class T>
using FilteredVoxel = std::conditional_t<picks<Filter>, T, RealFor<T>>;

/// The weighted sum of one slice's taps.
template <class Source, int Count, class Real>
XCUDEV_INLINE Real weighSlice(const Source& source, const Taps<Count, Real>& across, const Taps<Count, Real>& down,
                              int z)
{
    using T = std::decay_t<decltype(source(0, 0, 0))>;
    Real sum = 0;
    XCUDEV_UNROLL
    for (int j = 0; j < Count; ++j) {
        Real row = 0;
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i)
            row = addTap<T, Real>(i, row, across.weights[i], toReal(source(across.first + i, down.first + j, z)));
        sum = addTap<T>(j, sum, down.weights[j], row);
    }
    return sum;
}

/// The label with the greatest weight. As with the nearest filter, a tie goes to the later voxel.
template <class Source, class Real>
XCUDEV_INLINE typename Source::Value vote(const Source& source, const Array<Taps<2, Real>, 3>& taps)
{
    Array<typename Source::Value, 8> labels;
    Array<Real, 8> weights;
    XCUDEV_UNROLL
    for (int n = 0; n < 8; ++n) {
        labels[n] = source(taps[0].first + n % 2, taps[1].first + n / 2 % 2, taps[2].first + n / 4);
        weights[n] = taps[0].weights[n % 2] * taps[1].weights[n / 2 % 2] * taps[2].weights[n / 4];
    }

    // NaN, as where a map is masked, is a label too.
    const auto same = [](auto a, auto b) { return a == b || (a != a && b != b); };
    auto winner = labels[0];
    Real most = 0;
    XCUDEV_UNROLL
    for (int n = 0; n < 8; ++n) {
        Real votes = weights[n];
        XCUDEV_UNROLL
        for (int earlier = 0; earlier < n; ++earlier)
            votes += same(toReal(labels[earlier]), toReal(labels[n])) ? weights[earlier] : 0;
        winner = weights[n] > 0 && votes >= most ? labels[n] : winner;
        most = greater(most, votes);
    }
    return winner;
}

/// Filters a source at a position whose taps are known to lie in it.
template <class Filter, class Source, class Real>
XCUDEV_INLINE FilteredVoxel<Filter, typename Source::Value> sampleInside(const Source& source,
                                                                         const Position3<Real>& at)
{
    const Array<Taps<Filter::taps, Real>, 3> taps{{Filter::at(at[0]), Filter::at(at[1]), Filter::at(at[2])}};
    if constexpr (Filter::taps == 1) {
        return source(taps[0].first, taps[1].first, taps[2].first);
    } else if constexpr (picks<Filter>) {
        return vote(source, taps);
    } else {
        Real sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Filter::taps; ++k)
            sum = addTap<typename Source::Value>(k, sum, taps[2].weights[k],
                                                 weighSlice(source, taps[0], taps[1], taps[2].first + k));
        return sum;
    }
}

/// A box of voxels.
struct Box {
    Index3 first, size;

    XCUDEV_INLINE bool liesIn(const Index3& whole) const
    {
        bool inside = true;
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis)
            inside &= first[axis] >= 0 && first[axis] <= whole[axis] - size[axis];
        return inside;
    }
};

/// Filters a source at any position, with one of OpenCV's borders along each axis.
template <class Source_, class Filter_>
struct VolumeSampler {
    using Source = Source_;
    using Filter = Filter_;
    using Value = typename Source::Value;
    using Result = FilteredVoxel<Filter, Value>;
    using Real = std::conditional_t<picks<Filter>, float, RealFor<Value>>;
    using Position = Position3<Real>;

    static constexpr bool isSpline = std::is_same_v<Filter, SplineFilter>;

    /// An index along one axis, after the border has placed it.
    using Tap = std::conditional_t<isSpline, SplineTap<Real>, int>;

    Source source;
    Index3 borderModes; ///< Of the taps: OpenCV's five.
    Value borderValue;
    Array<FillBorder, 3> fills;

    XCUDEV_INLINE Result operator()(const Position& at) const
    {
        if (tapsAt(at).liesIn(source.size))
            return sampleInside<Filter>(source, at);
        return isNowhere(at) || givesBorderValue(at) ? constant() : throughBorder(at);
    }

    XCUDEV_INLINE bool covers(const Position& at, float slack) const
    {
        bool covered = true;
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis)
            covered &= at[axis].liesIn(source.size[axis], slack);
        return covered;
    }

    XCUDEV_INLINE Result constant() const
    {
        if constexpr (picks<Filter>)
            return borderValue;
        else
            return toReal(borderValue);
    }

    XCUDEV_INLINE bool seesOnlyConstant(const Box& box) const
    {
        bool outside = false;
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const int fringe = isSpline && !fills[axis].applies ? splineReach<Real> : 0;
            outside |= (borderModes[axis] == BORDER_CONSTANT || fills[axis].applies) &&
                       (box.first[axis] >= source.size[axis] + fringe || box.first[axis] + box.size[axis] <= -fringe);
        }
        return outside;
    }

    XCUDEV_INLINE bool hasFill() const { return fills[0].applies || fills[1].applies || fills[2].applies; }

    XCUDEV_INLINE bool isFilled(const Position& at) const
    {
        bool filled = false;
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis)
            filled |= fills[axis].excludes(at[axis], source.size[axis]);
        return filled;
    }

    XCUDEV_INLINE bool givesBorderValue(const Position& at) const
    {
        return seesOnlyConstant(tapsAt(at)) || isFilled(at);
    }

    XCUDEV_INLINE Tap tapAt(int axis, int index) const
    {
        if constexpr (isSpline)
            return Tap::of(index, source.size[axis], borderModes[axis]);
        else
            return borderIndex(index, source.size[axis], borderModes[axis]);
    }

    /// The index in the source whose value a tap has, or -1 if there is none.
    XCUDEV_INLINE static int storedAt(const Tap& tap)
    {
        if constexpr (isSpline)
            return tap.isStored() ? tap.edge : -1;
        else
            return tap;
    }

    XCUDEV_INLINE Value read(const Tap& x, const Tap& y, const Tap& z) const
    {
        if ((storedAt(x) | storedAt(y) | storedAt(z)) >= 0)
            return source(storedAt(x), storedAt(y), storedAt(z));
        if constexpr (isSpline)
            return coefficientBeyond(source, x, y, z, borderValue);
        else
            return borderValue;
    }

    XCUDEV_INLINE static Box tapsAt(const Position& at)
    {
        constexpr int lead = leadOf<Filter>;
        constexpr int reach = reachOf<Filter>;
        return {{{at[0].cell - lead, at[1].cell - lead, at[2].cell - lead}}, {{reach, reach, reach}}};
    }

private:
    /// A position's taps, counted from the first, after the border has placed each.
    struct Neighbours {
        using Value = typename Source::Value;

        const VolumeSampler& sampler;
        Array<Array<Tap, reachOf<Filter>>, 3> taps;

        XCUDEV_INLINE Value operator()(int i, int j, int k) const
        {
            return sampler.read(taps[0][i], taps[1][j], taps[2][k]);
        }
    };

    XCUDEV_INLINE static bool isNowhere(const Position& at)
    {
        return at[0].cell == Coordinate::nowhere || at[1].cell == Coordinate::nowhere ||
               at[2].cell == Coordinate::nowhere;
    }

    XCUDEV_RARE Result throughBorder(Position at) const
    {
        Neighbours neighbours{*this, {}};
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            XCUDEV_UNROLL
            for (int i = 0; i < reachOf<Filter>; ++i)
                neighbours.taps[axis][i] = tapAt(axis, at[axis].cell - leadOf<Filter> + i);
            at[axis].cell = leadOf<Filter>;
        }
        return sampleInside<Filter>(neighbours, at);
    }
};

/// The linear sampler, with the texture unit filtering. The texture clamps, which is the replicating border; a constant
/// is blended in afterwards. Taps that pass any other border take the exact filter.
struct HardwareVolumeSampler : VolumeSampler<AnyVoxels, LinearFilter> {
    cudaTextureObject_t texture;
    float scale; ///< From what the texture gives to stored values.

#ifdef __CUDACC__
    /// The coordinates are the texture unit's: voxel centres lie at halves.
    __device__ float fetch(float u, float v, float w) const
    {
        return tex3D<float>(texture, u, v, w) * scale;
    }
#endif

    XCUDEV_INLINE float operator()(const Position& at) const
    {
#ifdef __CUDA_ARCH__
        bool clamps = texture != 0;
        float inside = 1; // The weight of the taps that are not the constant.
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const auto [cell, fraction] = at[axis];
            const int last = source.size[axis] - 1;
            if (borderModes[axis] == BORDER_CONSTANT)
                inside *= cell < -1 || cell > last ? 0 : cell == -1 ? fraction : cell == last ? 1 - fraction : 1;
            else
                clamps &=
                    borderModes[axis] == BORDER_REPLICATE ? cell != Coordinate::nowhere : cell >= 0 && cell < last;
        }
        if (clamps) {
            inside = isFilled(at) ? 0 : inside;
            const float value = fetch(textureCoordinate(at[0]), textureCoordinate(at[1]), textureCoordinate(at[2]));
            return inside == 1 ? value : inside == 0 ? borderValue : fmaf(inside, value, (1 - inside) * borderValue);
        }
#endif
        return exact(at);
    }

private:
    XCUDEV_RARE float exact(Position at) const
    {
        return VolumeSampler::operator()(at);
    }
};

} // namespace cv::xcudev
