#pragma once

#include <opencv2/xcuda/volume.hpp>

#include <memory>
#include <string>
#include <vector>

namespace sample {

struct NiftiOrigin;

/// A volume and its place in NIfTI's world: millimetres towards the patient's right, front and head.
struct Scan {
    cv::Mat voxels;
    cv::xcuda::VolumeGrid grid;
    int space = 1;        ///< NIfTI's code for that world, such as the scanner's or an atlas's. 0 if it is unknown.
    bool rounded = false; ///< Whether the file's 64-bit or unsigned values did not all fit.
    int64_t volumes = 1;  ///< In the file that it came from.
    bool labels = false;  ///< Whether that file says that it holds labels.
    bool turned = false;  ///< Whether the voxels have left the axes along which they were recorded.
    std::vector<std::string> files;            ///< The header's and the voxels'.
    std::shared_ptr<const NiftiOrigin> origin; ///< The rest of that header, if there was one.
};

/// Reads one volume of a file, with its scale applied. It keeps the file's type where the library has that.
Scan readNifti(const std::string& path, int64_t index = 0);

/// Throws unless the name ends in .nii or .nii.gz.
void checkNiftiName(const std::string& path);

/// Also writes what still holds of the header that the scan came with.
void writeNifti(const std::string& path, const Scan& scan);

/// A CT of a head made of ellipsoids, with a nose, two eyes, and a bright spot on the patient's left.
Scan phantom();

} // namespace sample
