#pragma once

/// @file
/// Network input in one call: resize, channel swap, mean and scale, into a tensor of four dimensions.
///
/// Images are 8U, 16U, 16S, 16F or 32F with any number of channels. The blob is a Mat for Mat images and a
/// cuda::GpuMatND for GpuMat images; a header on your own memory, such as a TensorRT binding, is written where it is.
/// With no items, nothing is written and a blob that the call could have allocated is released.

#include "opencv2/xcuda/resample.hpp"
#include "opencv2/xcuda/tensor.hpp"

namespace cv::xcuda {

/// cv::dnn::Image2BlobParams, with the same fields in the same order, and then more. A Scalar repeats after four
/// channels, and a plain number is for every channel.
struct CV_EXPORTS Image2BlobParams {
    /// A result is `(pixel - mean) * scalefactor`. Both have the blob's order of channels.
    ChannelScalar scalefactor = 1;
    Size size; ///< If it is empty, that of the first image.
    ChannelScalar mean;
    bool swapRB = false; ///< Whether to swap the first and the third channel, if there is one.
    int ddepth = CV_32F; ///< CV_32F, CV_16F or CV_8U.
    BlobLayout datalayout = DNN_LAYOUT_NCHW;
    ImagePaddingMode paddingmode = DNN_PMODE_NULL;
    ChannelScalar borderValue; ///< A pixel of the images: it is swapped and normalised as they are.
    /// Any of resize()'s but INTER_HARDWARE. Pixels are resized in their own type, as resize() does.
    int interpolation = INTER_LINEAR;
    ColorFormat colorFormat = ColorFormat::Interleaved;
    SizeRounding sizeRounding = SizeRounding::Dnn;
    Anchor anchor = Anchor::Center;
    /// For a letterbox of images of one size. If it is not 0, the blob is smaller than `size` by as many whole strides
    /// as its padding can spare.
    int stride = 0;
    /// For a crop. If it is not 0, the image's shorter edge is scaled to it, instead of the image to cover `size`.
    int shorterEdge = 0;

    /// Ultralytics' letterbox of BGR images: RGB from 0 to 1, padded with 114.
    static Image2BlobParams yolo(Size size);
    /// Hugging Face's CLIPImageProcessor, for BGR images. Without INTER_TORCH, it is that processor's Pillow form.
    static Image2BlobParams clip(int side = 224);
    /// torchvision's Resize, CenterCrop and Normalize with ImageNet's numbers, for BGR images. Those are its results on
    /// uint8 tensors; without INTER_TORCH, on Pillow's images.
    static Image2BlobParams imagenet(int shorterEdge = 256, int side = 224);

    /// Takes a box in the blob back to an image of the given size, by the geometry that its pixels had. Coordinates are
    /// those of pixel edges, as in a Rect. For an item of blobFromBoxes(), give the box's size and add its corner.
    /// It throws if `size` is empty, as the blob's size is then not known.
    Rect2d blobRectToImageRect(const Rect2d& box, Size imageSize) const;
};

/// Makes an item of each image.
/// @param images A batch, or one image.
/// @param blob, params, stream The result, how to make it, and the stream, if any.
CV_EXPORTS void blobFromImages(const InputImages& images, const OutputTensor& blob, const Image2BlobParams& params = {},
                               StreamRef stream = {});

/// Makes an item of each box of one image, as if it were cut out first. Where a box leaves the image it has
/// `borderValue`. So has all of an item whose box is empty, not finite, or past 2^24 in any number.
/// @param image, blob, params, stream The image, the result, how to make it, and the stream, if any.
/// @param boxes A std::vector of Rect, Rect2f or Rect2d, or a matrix with a row of four 32S, 32F or 64F numbers for
/// each box, such as columns of a detector's output. Edges are rounded to whole pixels. For a GpuMat they may be on the
/// GPU.
/// @param format What the four numbers are.
CV_EXPORTS void blobFromBoxes(InputArray image, InputArray boxes, const OutputTensor& blob,
                              const Image2BlobParams& params, BoxFormat format = BoxFormat::CornerAndSize,
                              StreamRef stream = {});

/// Makes an item of each affine warp of one image, as warpAffine() does with a constant border. All of an item whose
/// forward matrix has no inverse is `borderValue`.
/// @param image, blob, stream The image, the result, and the stream, if any.
/// @param matrices One 2x3 matrix, a std::vector of them, or a matrix with a row of six 32F or 64F numbers for each
/// item. For a GpuMat they may be on the GPU.
/// @param params Its `interpolation` is INTER_NEAREST, INTER_LINEAR or INTER_CUBIC, perhaps with WARP_INVERSE_MAP, and
/// its `paddingmode`, with the fields that refine it, is not used.
CV_EXPORTS void blobFromWarps(InputArray image, InputArray matrices, const OutputTensor& blob,
                              const Image2BlobParams& params, StreamRef stream = {});

} // namespace cv::xcuda
