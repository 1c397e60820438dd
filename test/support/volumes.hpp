#pragma once

#include "reference/volume.hpp"
#include "tensors.hpp"

namespace test {

using reference::VolumeBorder;
using reference::VolumeFilter;

constexpr std::array<int, 6> voxelDepths{CV_8U, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F};

struct VolumeFilterPair {
    int flags;
    VolumeFilter filter;
};

constexpr std::array<VolumeFilterPair, 4> volumeFilters{{{cv::INTER_NEAREST, VolumeFilter::Nearest},
                                                         {cv::INTER_LINEAR, VolumeFilter::Linear},
                                                         {xcuda::INTER_BSPLINE, VolumeFilter::Spline},
                                                         {xcuda::INTER_LABEL, VolumeFilter::Label}}};

inline std::vector<VolumeBorder> volumeBorders()
{
    std::vector<VolumeBorder> borders{{cv::Vec3i::all(cv::BORDER_TRANSPARENT), untouched},
                                      {{cv::BORDER_WRAP, cv::BORDER_CONSTANT, cv::BORDER_REFLECT}, 3},
                                      {{cv::BORDER_REPLICATE, xcuda::BORDER_FILL, cv::BORDER_CONSTANT}, 3},
                                      {cv::Vec3i::all(xcuda::BORDER_FILL), 2}};
    for (int mode = cv::BORDER_CONSTANT; mode <= cv::BORDER_REFLECT_101; ++mode)
        borders.push_back({cv::Vec3i::all(mode), 2});
    return borders;
}

inline xcuda::BorderModes modesOf(const VolumeBorder& border)
{
    return {border.modes[0], border.modes[1], border.modes[2]};
}

/// Turns, shears and shrinks. Floats hold its positions exactly, so they need no slack.
const cv::Matx34d oblique(0.75, -0.375, 0.125, -2.5, 0.375, 0.6875, -0.25, -1.25, -0.0625, 0.21875, 0.875, -3);

/// Noise, or a few labels for the filter that takes those.
inline cv::Mat volumeFor(VolumeFilter filter, cv::Vec3i size, int depth)
{
    if (filter != VolumeFilter::Label)
        return noiseOf(shapeOf(size), depth);
    cv::Mat labels;
    cv::Mat(stacked(noiseOf(shapeOf(size), CV_8U)) & 3).convertTo(labels, depth, 10, 2);
    return shaped(labels, shapeOf(size));
}

inline TensorOperation warping3D(const cv::Matx34d& inverse, cv::Vec3i size, int flags, const VolumeBorder& border = {})
{
    return [=](const xcuda::InputTensor& src, const xcuda::OutputTensor& dst) {
        xcuda::warpAffine3D(src, dst, inverse, size, flags | cv::WARP_INVERSE_MAP, modesOf(border), border.value);
    };
}

inline TensorOperation resizing3D(cv::Vec3i size, int flags)
{
    return
        [=](const xcuda::InputTensor& src, const xcuda::OutputTensor& dst) { xcuda::resize3D(src, dst, size, flags); };
}

/// By a CV_32FC3 volume, which is put where the source is.
inline TensorOperation remapping3D(Place place, const cv::Mat& map, int flags, const VolumeBorder& border)
{
    return [=](const xcuda::InputTensor& src, const xcuda::OutputTensor& dst) {
        xcuda::remap3D(src, dst, PlacedTensor(map, place).tensor(), flags, modesOf(border), border.value);
    };
}

} // namespace test
