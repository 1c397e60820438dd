#include "opencv2/xcuda/blob.hpp"
#include "blob/blob.hpp"
#include "opencv/destinations.hpp"

namespace cv::xcuda {

namespace {

core::BlobArguments argumentsOf(const Image2BlobParams& params)
{
    return {toCore(params.scalefactor),
            toCore(params.size),
            toCore(params.mean),
            params.swapRB,
            depthIn(params.ddepth),
            params.datalayout,
            params.paddingmode,
            toCore(params.borderValue),
            params.interpolation,
            params.colorFormat,
            params.sizeRounding,
            params.anchor,
            params.stride,
            params.shorterEdge};
}

/// `mean` and `deviation` are of R, G and B from 0 to 1.
Image2BlobParams centreCrop(int shorterEdge, int side, int filter, Anchor anchor, const Scalar& mean,
                            const Scalar& deviation)
{
    Image2BlobParams params;
    params.scalefactor =
        Scalar(1 / (255 * deviation[0]), 1 / (255 * deviation[1]), 1 / (255 * deviation[2]), 1 / 255.0);
    params.size = {side, side};
    params.mean = mean * 255.0;
    params.swapRB = true;
    params.paddingmode = DNN_PMODE_CROP_CENTER;
    params.interpolation = filter | INTER_ANTIALIAS | INTER_TORCH;
    params.sizeRounding = SizeRounding::Down;
    params.anchor = anchor;
    params.shorterEdge = shorterEdge;
    return params;
}

} // namespace

void blobFromImages(const InputImages& images, const OutputTensor& blob, const Image2BlobParams& params,
                    StreamRef stream)
{
    Call::run("xcuda::blobFromImages", stream, [&](Call& call) {
        TensorDestination result(call, blob, "blob");
        core::blobFromImages(call.on, call.source(images, "images"), result, argumentsOf(params));
    });
}

void blobFromBoxes(InputArray image, InputArray boxes, const OutputTensor& blob, const Image2BlobParams& params,
                   BoxFormat format, StreamRef stream)
{
    Call::run("xcuda::blobFromBoxes", stream, [&](Call& call) {
        const core::Image frame = call.image(image, "image");
        TensorDestination result(call, blob, "blob");
        core::blobFromBoxes(call.on, frame, call.numbers(boxes, "boxes"), result, argumentsOf(params), format);
    });
}

void blobFromWarps(InputArray image, InputArray matrices, const OutputTensor& blob, const Image2BlobParams& params,
                   StreamRef stream)
{
    Call::run("xcuda::blobFromWarps", stream, [&](Call& call) {
        const core::Image frame = call.image(image, "image");
        TensorDestination result(call, blob, "blob");
        core::blobFromWarps(call.on, frame, call.numbers(matrices, "matrices"), result, argumentsOf(params));
    });
}

Image2BlobParams Image2BlobParams::yolo(Size size)
{
    Image2BlobParams params;
    params.scalefactor = 1 / 255.0;
    params.size = size;
    params.swapRB = true;
    params.paddingmode = DNN_PMODE_LETTERBOX;
    params.borderValue = 114;
    params.sizeRounding = SizeRounding::Nearest;
    return params;
}

Image2BlobParams Image2BlobParams::clip(int side)
{
    return centreCrop(side, side, INTER_CUBIC, Anchor::Center, {0.48145466, 0.4578275, 0.40821073},
                      {0.26862954, 0.26130258, 0.27577711});
}

Image2BlobParams Image2BlobParams::imagenet(int shorterEdge, int side)
{
    return centreCrop(shorterEdge, side, INTER_LINEAR, Anchor::CenterToEven, {0.485, 0.456, 0.406},
                      {0.229, 0.224, 0.225});
}

Rect2d Image2BlobParams::blobRectToImageRect(const Rect2d& box, Size imageSize) const
{
    return Call::checking("xcuda::blobRectToImageRect", [&] {
        const auto found =
            core::blobBoxInImage({{box.x, box.y, box.width, box.height}}, toCore(imageSize), argumentsOf(*this));
        return Rect2d(found[0], found[1], found[2], found[3]);
    });
}

} // namespace cv::xcuda
