#pragma once

#include "data/filter_table.hpp"
#include "opencv2/xcudev/sample/borders.hpp"

namespace cv::xcuda::core {

/// A call's filter and borders, as they were given. An image ignores the third axis.
struct SamplingArguments {
    int flags;
    Array<int, 3> borderModes;
    ChannelDoubles borderValue;
};

/// How a source of so many dimensions is read.
template <int Dims>
struct Sampling {
    Filter filter;
    Borders<Dims> borders;
    ChannelDoubles borderValue;

    /// For positions from a matrix, which are rounded.
    Sampling byMatrix() const
    {
        Sampling sampling = *this;
        sampling.borders.slack = matrixRounding;
        return sampling;
    }
};

/// Checks the arguments for a source of the given depth. Their flags may hold `mappingFlag` beside the filter.
template <int Dims>
Sampling<Dims> parseSampling(const SamplingArguments& given, const char* flagsName, unsigned use, int mappingFlag,
                             Depth depth);

/// The arguments of a call on a texture, with its `own` wherever they say FROM_TEXTURE.
SamplingArguments resolved(const SamplingArguments& given, int mappingFlag, const SamplingArguments& own);

/// The argument that names one border for all axes.
inline Array<int, 3> onAllAxes(int borderMode)
{
    return {{borderMode, borderMode, borderMode}};
}

/// Checks the borders alone.
template <int Dims>
Borders<Dims> parseBorders(const Array<int, 3>& modes, const char* name);

} // namespace cv::xcuda::core
