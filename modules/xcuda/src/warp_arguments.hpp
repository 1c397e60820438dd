#pragma once

#include "call.hpp"
#include "opencv2/xcuda/texture.hpp"
#include "warp_job.hpp"

// The checks that all warps share, whatever their source.

namespace cv::xcuda {

inline bool hasFlag(int flags, int flag)
{
    return (flags & flag) != 0;
}

/// `flags`, with a texture's `own` filter in place of FROM_TEXTURE. They may hold `mappingFlag` beside it.
int resolveFlags(int flags, int mappingFlag, int own);

template <int Rows, int Columns>
bool isFinite(const Matx<double, Rows, Columns>& matrix)
{
    return std::all_of(std::begin(matrix.val), std::end(matrix.val), [](double v) { return std::isfinite(v); });
}

[[noreturn]] void rejectSingular(const Call& call, const Mat_<double>& matrix);

/// The matrix that takes the pixels of a result of `size` to the source, from a user's matrix of `rows` x 3.
xcudev::Homography<double> parseMatrix(const Call& call, InputArray matrix, int rows, bool inverse, Size size);

void checkStorage(const Call& call, TextureOptions::Storage storage);

int parseBorder(const Call& call, int borderMode);

/// The filter that a warp takes, not yet checked.
int filterOfWarp(int flags, int mappingFlag);

/// `flags` may hold `mappingFlag` beside the filter.
Sampling parseSampling(const Call& call, const char* flagsName, int flags, int mappingFlag, int borderMode,
                       const Scalar& borderValue, int depth);

xcudev::Periods periodsOf(Size size, const Sampling& sampling);

/// `dsize`, or the size of the source if that is empty.
Size warpSize(const Call& call, Size dsize, const Image& src);

/// The result of a warp, which BORDER_TRANSPARENT writes only in part.
Image warpOutput(Call& call, OutputArray dst, Size size, int type, const Sampling& sampling);

/// The maps of remap: one image of (x, y), or one of each.
class Maps {
public:
    Maps(Call& call, InputArray xmap, InputArray ymap);

    Size size() const { return x_.size; }
    xcudev::MapMapping mapping(Call& call, const Image& dst, bool relative, xcudev::Periods periods) const;

private:
    Image x_, y_;
};

} // namespace cv::xcuda
