#pragma once

#include "call.hpp"
#include "warp_job.hpp"

// The checks that all warps share, whatever their source.

namespace cv::xcuda {

/// Whether `flags` holds `flag`. FROM_TEXTURE holds none.
bool hasFlag(int flags, int flag);

[[noreturn]] void rejectSingular(const Call& call, const Mat_<double>& matrix);

/// The matrix that takes the result's pixels to the source, from a user's matrix of `rows` x 3.
xcudev::Homography<double> parseMatrix(const Call& call, InputArray matrix, int rows, bool inverse);

/// Four channels, each saturated to the depth and at the start of its slot.
xcudev::Array<uint64_t, 4> toDepth(const Scalar& value, int depth);

int parseBorder(const Call& call, int borderMode);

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
