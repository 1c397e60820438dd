#pragma once

// The library's calls with all but their images bound, to hand to PlaceTest::run.

#include "places.hpp"

namespace test {

inline Operation brightening(double amount)
{
    return [=](cv::InputArray src, cv::OutputArray dst) { xcuda::brighten(src, dst, amount); };
}

template <class Number>
Operation scaling(const Number& gain, const Number& offset, int depth = -1)
{
    return [=](cv::InputArray src, cv::OutputArray dst) { xcuda::brightnessContrast(src, dst, gain, offset, depth); };
}

inline Operation resizing(cv::Size size, int interpolation, cv::Point2d factors = {})
{
    return [=](cv::InputArray src, cv::OutputArray dst) {
        xcuda::resize(src, dst, size, factors.x, factors.y, interpolation);
    };
}

inline Operation resizingBox(cv::Size size, const cv::Rect2d& box, int interpolation)
{
    return [=](cv::InputArray src, cv::OutputArray dst) { xcuda::resize(src, dst, size, box, interpolation); };
}

inline Operation warping(const cv::Matx23d& matrix, cv::Size size, int flags, const reference::Border& border = {})
{
    return [=](cv::InputArray src, cv::OutputArray dst) {
        xcuda::warpAffine(src, dst, matrix, size, flags, border.mode, border.value);
    };
}

inline Operation warping(const cv::Matx33d& matrix, cv::Size size, int flags, const reference::Border& border = {})
{
    return [=](cv::InputArray src, cv::OutputArray dst) {
        xcuda::warpPerspective(src, dst, matrix, size, flags, border.mode, border.value);
    };
}

/// By a CV_32FC2 map, which is put where the source is, and in an ROI unless the padding would be large.
inline Operation remapping(const cv::Mat& map, int flags, const reference::Border& border = {})
{
    return [=](cv::InputArray src, cv::OutputArray dst) {
        Placed placed(map, {src.isGpuMat(), map.rows < 1000});
        xcuda::remap(src, dst, placed.array(), cv::noArray(), flags, border.mode, border.value);
    };
}

/// A filter by the library's flags and by the reference's name.
struct FilterPair {
    int flags;
    reference::Filter filter;
};

constexpr std::array<FilterPair, 4> warpFilters{{{cv::INTER_NEAREST, reference::Filter::Nearest},
                                                 {cv::INTER_LINEAR, reference::Filter::Linear},
                                                 {cv::INTER_CUBIC, reference::Filter::Cubic},
                                                 {cv::INTER_LANCZOS4, reference::Filter::Lanczos}}};

constexpr std::array<FilterPair, 13> resizeFilters{{
    {cv::INTER_NEAREST, reference::Filter::Nearest},
    {cv::INTER_NEAREST_EXACT, reference::Filter::NearestExact},
    {cv::INTER_LINEAR, reference::Filter::Linear},
    {cv::INTER_LINEAR_EXACT, reference::Filter::Linear},
    {cv::INTER_CUBIC, reference::Filter::Cubic},
    {cv::INTER_LANCZOS4, reference::Filter::Lanczos},
    {cv::INTER_AREA, reference::Filter::Area},
    {cv::INTER_LINEAR | xcuda::INTER_ANTIALIAS, reference::Filter::AntialiasedLinear},
    {cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS, reference::Filter::AntialiasedCubic},
    {xcuda::INTER_LANCZOS3 | xcuda::INTER_ANTIALIAS, reference::Filter::AntialiasedLanczos3},
    {xcuda::INTER_MITCHELL | xcuda::INTER_ANTIALIAS, reference::Filter::AntialiasedMitchell},
    {xcuda::INTER_LANCZOS3, reference::Filter::Lanczos3},
    {xcuda::INTER_MITCHELL, reference::Filter::Mitchell},
}};

/// How far a resize's integers may be from the truth. The CPU's fixed-point weights cost more than floats do.
inline double resizeLevels(int depth, int flags)
{
    if (depth == CV_8U && (flags & xcuda::INTER_ANTIALIAS) != 0)
        return 0;
    const bool fixedPoint =
        flags == cv::INTER_LINEAR_EXACT || (depth == CV_8U && (flags == cv::INTER_LINEAR || flags == cv::INTER_AREA));
    return fixedPoint ? oneLevel : floatWeightLevels;
}

/// How far the texture unit's filter may be from the exact one on noise. As documented: 1/256 of the range along each
/// axis. Then each result is rounded.
inline double hardwareError(int depth)
{
    return 2 * noiseRange(depth) / 256 + (isInteger(depth) ? 1 : 0);
}

/// Every border, with a value that every depth holds exactly.
inline std::vector<reference::Border> allBorders()
{
    std::vector<reference::Border> borders{{cv::BORDER_TRANSPARENT, cv::Scalar::all(untouched)}};
    for (int mode = cv::BORDER_CONSTANT; mode <= cv::BORDER_REFLECT_101; ++mode)
        borders.push_back({mode, {1, 2, 3, 0}});
    borders.push_back({xcuda::BORDER_FILL, {1, 2, 3, 0}});
    return borders;
}

/// How far a position that comes from a matrix may be off.
constexpr double matrixSlack = 1e-3;

} // namespace test
