#pragma once

#include "scan.hpp"

#include <nifti2_io.h>

#include <map>

// What reading and writing NIfTI share.

namespace sample {

using Header = std::unique_ptr<nifti_image, void (*)(nifti_image*)>;

struct NiftiOrigin {
    Header header;
    cv::xcuda::VolumeGrid grid;
    int64_t volume; ///< Which one was taken.
};

/// They follow the header, and the first says whether extensions follow them.
constexpr int extensionFlagBytes = 4;

inline const std::map<int, int> depthOfDatatype{{DT_UINT8, CV_8U},   {DT_INT8, CV_8S},   {DT_UINT16, CV_16U},
                                                {DT_INT16, CV_16S},  {DT_INT32, CV_32S}, {DT_FLOAT32, CV_32F},
                                                {DT_FLOAT64, CV_64F}};

/// A header's sform or qform, whatever its unit.
inline cv::Matx44d inMillimetres(const nifti_image& header, const nifti_dmat44& form)
{
    const double unit = header.xyz_units == NIFTI_UNITS_METER ? 1e3 : header.xyz_units == NIFTI_UNITS_MICRON ? 1e-3 : 1;
    return cv::Matx44d::diag({unit, unit, unit, 1}) * cv::Matx44d(&form.m[0][0]);
}

} // namespace sample
