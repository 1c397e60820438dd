#include "blob/blob.hpp"
#include "blob/launches.hpp"

#include <climits>

namespace cv::xcuda::core {
namespace {

YuvMatrix yuvMatrixOf(ColorFormat format)
{
    switch (format) {
    case ColorFormat::Nv12Bt601Full: return YuvMatrix::of(0.299, 0.114, true);
    case ColorFormat::Nv12Bt709: return YuvMatrix::of(0.2126, 0.0722, false);
    case ColorFormat::Nv12Bt709Full: return YuvMatrix::of(0.2126, 0.0722, true);
    default: return {16, 1220542, 2116026, -409993, -852492, 1673527}; // To three digits, which the CPU's bytes need.
    }
}

/// Throws unless a field is 0, or a length in the mode that has a use for it.
void checkLength(int length, const char* name, bool hasUse, const char* mode)
{
    if (length < 0 || length > maxSide)
        reject(name, std::to_string(length), formatted("from 0 to %d", maxSide));
    if (length != 0 && !hasUse)
        reject(name, std::to_string(length), formatted("0, unless paddingmode is %s", mode));
}

void checkGeometry(const BlobArguments& params)
{
    requireOneOf(params.paddingmode, {DNN_PMODE_NULL, DNN_PMODE_CROP_CENTER, DNN_PMODE_LETTERBOX}, "params.paddingmode",
                 "DNN_PMODE_NULL, DNN_PMODE_CROP_CENTER or DNN_PMODE_LETTERBOX");
    requireOneOf(params.sizeRounding, {SizeRounding::Dnn, SizeRounding::Nearest, SizeRounding::Down},
                 "params.sizeRounding", "Dnn, Nearest or Down");
    requireOneOf(params.anchor, {Anchor::Center, Anchor::CenterToEven, Anchor::TopLeft}, "params.anchor",
                 "Center, CenterToEven or TopLeft");
    checkLength(params.stride, "params.stride", params.paddingmode == DNN_PMODE_LETTERBOX, "DNN_PMODE_LETTERBOX");
    checkLength(params.shorterEdge, "params.shorterEdge", params.paddingmode == DNN_PMODE_CROP_CENTER,
                "DNN_PMODE_CROP_CENTER");
}

/// With a stride, the size of the items follows from that of the images.
Fitting fittingFor(const BlobArguments& params, Size size, Size image)
{
    const Size target = params.shorterEdge != 0 ? Size{params.shorterEdge, params.shorterEdge} : size;
    Fitting fitting{params.paddingmode, params.sizeRounding, params.anchor, target, size};
    if (params.stride != 0) {
        const Area filled = fitting(image.width, image.height).placed;
        fitting.item = {filled.width + (size.width - filled.width) % params.stride,
                        filled.height + (size.height - filled.height) % params.stride};
    }
    return fitting;
}

void checkParams(const BlobArguments& params)
{
    if (const auto depth = Depth(params.ddepth); depth != Depth::F32 && depth != Depth::F16 && depth != Depth::U8)
        reject("params.ddepth", toText(depth), "CV_32F, CV_16F or CV_8U");
    requireOneOf(params.datalayout, {DNN_LAYOUT_NCHW, DNN_LAYOUT_NHWC}, "params.datalayout",
                 "DNN_LAYOUT_NCHW or DNN_LAYOUT_NHWC");
    checkGeometry(params);
    requireOneOf(params.colorFormat,
                 {ColorFormat::Interleaved, ColorFormat::Nv12Bt601, ColorFormat::Nv12Bt601Full, ColorFormat::Nv12Bt709,
                  ColorFormat::Nv12Bt709Full},
                 "params.colorFormat", "Interleaved, Nv12Bt601, Nv12Bt601Full, Nv12Bt709 or Nv12Bt709Full");
}

/// A job with the parameters, checked, and no items yet.
BlobJob jobFor(BlobItems kind, const BlobArguments& params)
{
    checkParams(params);
    BlobJob job{};
    job.kind = kind;
    job.nv12 = params.colorFormat != ColorFormat::Interleaved;
    job.yuv = yuvMatrixOf(params.colorFormat);
    job.areOrdinary = !job.nv12;
    job.haveOneResultSize = true;
    job.inverseMatrices = hasFlag(params.interpolation, flag::inverseMap);
    job.target.converts = true;
    for (int c = 0; c < 4; ++c)
        job.target.changes[c] = {finiteFloat(params.mean[c], "params.mean"),
                                 finiteFloat(params.scalefactor[c], "params.scalefactor"), BlobFinish::noOffset};
    return job;
}

void takeImages(BlobJob& job, const Images& images, const BlobArguments& params, const char* name)
{
    requireArithmeticDepth(images.depth(), name);
    for (int item = 0; job.nv12 && item < images.distinctSizes(); ++item)
        if (const Size size = images[item].size;
            images.type() != PixelType{Depth::U8} || size.width % 2 != 0 || size.height % 3 != 0)
            reject(name, toText(size) + " " + toText(images.type()),
                   "CV_8UC1 for NV12, with an even width and a height that is a multiple of 3");
    job.type = {images.depth(), job.nv12 ? 3 : images.channels()};
    for (int c = 0; c < 4; ++c)
        job.outside[c] = static_cast<float>(roundedTo(params.borderValue[c], images.depth()));
    job.filter = job.kind == BlobItems::Warps
                     ? parseFilter("params.interpolation", params.interpolation, use::blobWarp, flag::inverseMap)
                     : parseResizeFilter("params.interpolation", params.interpolation, use::blob, job.type);
    job.areInWords = images.alignedTo(4);
    job.asTorch = job.filter.asTorch;
}

Frame frameOf(const BlobJob& job, const Image& image)
{
    return {image.data, image.step, image.size.width, job.nv12 ? image.size.height / 3 * 2 : image.size.height};
}

void fitImages(BlobJob& job, const Images& images, const BlobArguments& params)
{
    const Frame first = frameOf(job, images[0]);
    const Size size = params.size == Size() ? Size{first.width, first.height} : params.size;
    requireSize(size, 1, "params.size");
    if (job.kind == BlobItems::Warps) {
        job.fitting = {DNN_PMODE_NULL, {}, {}, size, size};
        return;
    }

    job.fitting = fittingFor(params, size, {first.width, first.height});
    bool haveOneSize = job.kind == BlobItems::Images;
    for (int item = 0; job.kind == BlobItems::Images && item < images.distinctSizes(); ++item) {
        if (const Frame frame = frameOf(job, images[item]); job.fitting(frame.width, frame.height).placed.width == 0)
            reject("an image", toText(images[item].size), "of a shape that covers the blob within 2^30 pixels a side");
        haveOneSize &= images[item].size == images[0].size;
    }
    if (params.stride != 0 && !haveOneSize)
        reject("params.stride", std::to_string(params.stride), "0 for boxes, and for images of different sizes");
}

/// Makes the last checks, allocates the blob, and tells the finish where its values go.
Tensor layOut(BlobJob& job, const Images& images, TensorResult& blob, const BlobArguments& params)
{
    fitImages(job, images, params);
    const Size size = job.fitting.item;
    const int channels = job.type.channels;
    if (const auto& scale = params.scalefactor;
        channels > 1 && scale[0] != 0 && scale[1] == 0 && scale[2] == 0 && scale[3] == 0)
        reject("params.scalefactor", "0 in every channel but the first", "x or Scalar::all(x) to scale them all by x");

    const bool planar = params.datalayout == DNN_LAYOUT_NCHW;
    Tensor target = blob.allocate(planar ? Shape{job.count, channels, size.height, size.width}
                                         : Shape{job.count, size.height, size.width, channels},
                                  {Depth(params.ddepth)}, false);
    BlobFinish& finish = job.target;
    finish.data = target.data;
    finish.itemStep = target.steps[0];
    finish.rowStep = target.steps[planar ? 2 : 1];
    finish.pixelStep = target.steps[planar ? 3 : 2];
    finish.channelStep = target.steps[planar ? 1 : 3];
    finish.width = size.width;
    finish.height = size.height;
    finish.depth = target.depth();
    finish.swapRB = params.swapRB && channels >= 3;
    finish.storesPairs = planar && size.width % 2 == 0 && target.alignedTo(2 * finish.pixelStep);
    return target;
}

void takeFirstFrame(BlobJob& job, const Image& first)
{
    job.firstFrame = frameOf(job, first);
    job.usual = job.planBox(job.firstFrame.width, job.firstFrame.height);
    job.areInMemory = job.list.elsewhere != nullptr || job.numbers.data != nullptr;
}

/// Makes an item of each row of `perItem` numbers.
void blobFromNumbers(Execution& on, BlobJob job, const Image& image, const Numbers& numbers, int perItem,
                     const char* name, TensorResult& blob, const BlobArguments& params)
{
    takeImages(job, image, params, "image");
    if (numbers.empty())
        return blob.release();
    job.numbers = requireRows(numbers, perItem, name);
    job.count = job.numbers.items;
    const Tensor target = layOut(job, image, blob, params);
    const NumberRows given = job.numbers;
    if (numbers.onGpu) {
        job.numbers = job.numbers.movedTo(on.copyIfOverlapping(numbers.values, target));
    } else {
        job.list = on.asKernelArgument(numbers.values.data, numbers.values.size.height * numbers.values.step);
        job.numbers.data = nullptr;
    }
    const Image frame = on.copyIfOverlapping(image, target);
    takeFirstFrame(job, frame);
    if (job.kind == BlobItems::Warps)
        return on.run(job);
    const auto resizeOf = [&](int item) { return job.resizeOf(job.firstFrame, boxOf(given, item, job.boxFormat)); };
    runResizes(on, job, frame, job.count == 1 && !numbers.onGpu, numbers.onGpu ? KnownResize() : resizeOf);
}

} // namespace

void blobFromImages(Execution& on, const Images& images, TensorResult& blob, const BlobArguments& params)
{
    BlobJob job = jobFor(BlobItems::Images, params);
    if (images.count() == 0)
        return blob.release();
    takeImages(job, images, params, "an image");
    job.count = images.count();
    const Tensor target = layOut(job, images, blob, params);
    std::vector<Image> readable(job.count);
    std::vector<Frame> frames(job.count);
    bool areCopied = false;
    for (int item = 0; item < job.count; ++item) {
        readable[item] = on.copyIfOverlapping(images[item], target);
        frames[item] = frameOf(job, readable[item]);
        areCopied |= readable[item].data != images[item].data;
    }
    job.areListed = images.isList() || areCopied;
    job.frameStep = images.itemStep();
    if (job.areListed)
        job.list = on.asKernelArgument(frames.data(), frames.size() * sizeof(Frame));
    takeFirstFrame(job, images[0]);
    runResizes(on, job, areCopied ? Images(std::move(readable)) : images, images.haveOneSize(), [&](int item) {
        const Frame frame = job.areListed ? frames[item] : job.firstFrame;
        return job.resizeOf(frame, {0, 0, frame.width, frame.height});
    });
}

void blobFromBoxes(Execution& on, const Image& image, const Numbers& boxes, TensorResult& blob,
                   const BlobArguments& params, BoxFormat format)
{
    BlobJob job = jobFor(BlobItems::Boxes, params);
    requireOneOf(format, {BoxFormat::CornerAndSize, BoxFormat::TwoCorners}, "format", "CornerAndSize or TwoCorners");
    job.boxFormat = format;
    blobFromNumbers(on, job, image, boxes, 4, "boxes", blob, params);
}

void blobFromWarps(Execution& on, const Image& image, const Numbers& matrices, TensorResult& blob,
                   const BlobArguments& params)
{
    blobFromNumbers(on, jobFor(BlobItems::Warps, params), image, matrices, 6, "matrices", blob, params);
}

Array<double, 4> blobBoxInImage(const Array<double, 4>& box, Size imageSize, const BlobArguments& params)
{
    if (params.size == Size())
        reject("size", "empty", "the size of the blob's items, to take a box back from them");
    requireSize(params.size, 1, "size");
    requireSize(imageSize, 1, "imageSize");
    checkGeometry(params);
    const Fit fit = fittingFor(params, params.size, imageSize)(imageSize.width, imageSize.height);
    return {{(box[0] - fit.placed.x) * fit.x.ratio, (box[1] - fit.placed.y) * fit.y.ratio, box[2] * fit.x.ratio,
             box[3] * fit.y.ratio}};
}

} // namespace cv::xcuda::core
