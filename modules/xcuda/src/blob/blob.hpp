#pragma once

#include "data/results.hpp"
#include "opencv2/xcuda/options.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// The fields of Image2BlobParams.
struct BlobArguments {
    ChannelDoubles scalefactor;
    Size size;
    ChannelDoubles mean;
    bool swapRB;
    int ddepth;
    BlobLayout datalayout;
    ImagePaddingMode paddingmode;
    ChannelDoubles borderValue;
    int interpolation;
    ColorFormat colorFormat;
    SizeRounding sizeRounding;
    Anchor anchor;
    int stride, shorterEdge;
};

void blobFromImages(Execution& on, const Images& images, TensorResult& blob, const BlobArguments& params);
void blobFromBoxes(Execution& on, const Image& image, const Numbers& boxes, TensorResult& blob,
                   const BlobArguments& params, BoxFormat format);
void blobFromWarps(Execution& on, const Image& image, const Numbers& matrices, TensorResult& blob,
                   const BlobArguments& params);

/// Takes a corner and a size in the blob back to an image.
Array<double, 4> blobBoxInImage(const Array<double, 4>& box, Size imageSize, const BlobArguments& params);

} // namespace cv::xcuda::core
