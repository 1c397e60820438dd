#pragma once

#include <opencv2/xcuda/volume.hpp>

#include <string>

namespace sample {

/// A volume and its place in NIfTI's world: millimetres towards the patient's right, front and head.
struct Scan {
    cv::Mat voxels;
    cv::xcuda::VolumeGrid grid;
    int space = 1;        ///< NIfTI's code for that world, such as the scanner's or an atlas's. 0 if it is unknown.
    bool rounded = false; ///< Whether the file's 64-bit or unsigned values did not all fit.
    int64_t volumes = 1;  ///< In the file that it came from.
};

/// Reads one volume of a file, with its scale applied. It keeps the file's type where the library has that.
Scan readNifti(const std::string& path, int64_t index = 0);

/// Throws unless the name ends in .nii or .nii.gz.
void checkNiftiName(const std::string& path);

void writeNifti(const std::string& path, const Scan& scan);

/// A CT of a head made of ellipsoids, with a nose, two eyes, and a bright spot on the patient's left.
Scan phantom();

} // namespace sample
