#include "warp_arguments.hpp"

#include "border_value.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {

int resolveFlags(int flags, int mappingFlag, int own)
{
    return (flags & ~mappingFlag) == FROM_TEXTURE ? own | (flags & mappingFlag) : flags;
}

void rejectSingular(const Call& call, const Mat_<double>& matrix)
{
    std::string text;
    for (int i = 0; i < matrix.rows * matrix.cols; ++i)
        text += (i == 0 ? "[" : i % matrix.cols == 0 ? "; " : ", ") + toText(matrix(i));
    call.reject("M", text + "]", "finite and invertible, unless it is given as the inverse map");
}

void checkStorage(const Call& call, TextureOptions::Storage storage)
{
    using Storage = TextureOptions::Storage;
    call.requireOneOf(storage, {Storage::Copy, Storage::Half, Storage::Bound}, "options.storage",
                      "Copy, Half or Bound");
}

int parseBorder(const Call& call, int borderMode)
{
    const int border = borderMode & ~BORDER_ISOLATED;
    if ((border < BORDER_CONSTANT || border > BORDER_TRANSPARENT) && border != BORDER_FILL)
        call.reject("borderMode", std::to_string(borderMode),
                    "BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_REFLECT_101, "
                    "BORDER_TRANSPARENT or xcuda::BORDER_FILL");
    return border;
}

xcudev::Homography<double> parseMatrix(const Call& call, InputArray matrix, int rows, bool inverse, Size size)
{
    if (matrix.isGpuMat())
        call.reject("M", "on the GPU", "on the host");
    const Mat given = matrix.getMat();
    if (given.rows != rows || given.cols != 3 || (given.type() != CV_32F && given.type() != CV_64F))
        call.reject("M", format("%d rows of %d %s", given.rows, given.cols, typeToString(given.type()).c_str()),
                    format("%d rows of 3 CV_32FC1 or CV_64FC1", rows));

    Matx33d m = Matx33d::eye();
    for (int i = 0; i < rows * 3; ++i)
        m.val[i] = given.type() == CV_32F ? given.at<float>(i / 3, i % 3) : given.at<double>(i / 3, i % 3);
    if (!inverse) {
        bool invertible = false;
        const Matx33d inverted = m.inv(DECOMP_LU, &invertible);
        if (!invertible || !isFinite(inverted))
            rejectSingular(call, Mat_<double>(m).rowRange(0, rows));
        m = inverted;
        if (rows == 2)
            m(2, 2) = 1;
    }
    return xcudev::snapped(xcudev::bitCast<xcudev::Homography<double>>(m.val), size.width, size.height);
}

int filterOfWarp(int flags, int mappingFlag)
{
    const int filter = flags & ~(INTER_HARDWARE | WARP_FILL_OUTLIERS | mappingFlag);
    return filter == INTER_AREA ? INTER_LINEAR : filter;
}

Sampling parseSampling(const Call& call, const char* flagsName, int flags, int mappingFlag, int borderMode,
                       const Scalar& borderValue, int depth)
{
    const bool hardware = hasFlag(flags, INTER_HARDWARE);
    const int filter = filterOfWarp(flags, mappingFlag);
    if (filter < INTER_NEAREST || filter > INTER_LANCZOS4)
        call.reject(flagsName, std::to_string(flags),
                    format("INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_LANCZOS4, perhaps with %s",
                           mappingFlag == WARP_RELATIVE_MAP ? "WARP_RELATIVE_MAP" : "WARP_INVERSE_MAP"));
    if (hardware && filter > INTER_LINEAR)
        call.reject(flagsName, std::to_string(flags), "INTER_LINEAR or INTER_NEAREST with INTER_HARDWARE");
    if (filter != INTER_NEAREST)
        call.requireArithmeticDepth(depth, "src's depth");
    return {filter, hardware && filter == INTER_LINEAR, parseBorder(call, borderMode), toDepth(borderValue, depth),
            mappingFlag == WARP_INVERSE_MAP};
}

xcudev::Periods periodsOf(Size size, const Sampling& sampling)
{
    return {xcudev::borderPeriod(size.width, sampling.borderMode),
            xcudev::borderPeriod(size.height, sampling.borderMode)};
}

Size warpSize(const Call& call, Size dsize, const Image& src)
{
    const Size size = dsize == Size() ? src.size : dsize;
    call.requireSize(size, src.channels(), "dsize");
    return size;
}

Image warpOutput(Call& call, OutputArray dst, Size size, int type, const Sampling& sampling)
{
    return sampling.transparent() ? call.partialOutput(dst, size, type) : call.output(dst, size, type);
}

Maps::Maps(Call& call, InputArray xmap, InputArray ymap) : x_(call.input(xmap, "xmap"))
{
    if (x_.type == CV_32FC2) {
        if (!ymap.empty())
            call.reject("ymap", "not empty", "empty, as xmap is CV_32FC2");
        return;
    }
    if (x_.type != CV_32FC1)
        call.reject("xmap", typeToString(x_.type), "CV_32FC1 or CV_32FC2");
    y_ = call.input(ymap, "ymap");
    call.requireShape(y_, x_.size, CV_32FC1, "ymap");
}

xcudev::MapMapping Maps::mapping(Call& call, const Image& dst, bool relative, xcudev::Periods periods) const
{
    const Image x = call.apartFrom(x_, dst);
    const auto ys = y_.data != nullptr ? call.apartFrom(y_, dst).channel<const float>(0) : x.channel<const float>(1);
    return {x.channel<const float>(0), ys, relative, periods};
}

} // namespace cv::xcuda
