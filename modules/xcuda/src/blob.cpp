#include "blob_job.hpp"
#include "border_value.hpp"
#include "call.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {
namespace {

/// From the weights of red and blue in luma, which the standards give.
YuvMatrix yuvMatrix(double red, double blue, bool fullRange)
{
    const auto fixed = [](double value) { return cvRound(value * (1 << 20)); };
    const double chroma = fullRange ? 1 : 255.0 / 224;
    const double bluePerU = 2 * (1 - blue) * chroma;
    const double redPerV = 2 * (1 - red) * chroma;
    const double green = 1 - red - blue;
    return {fullRange ? 0 : 16,
            fixed(fullRange ? 1 : 255.0 / 219),
            fixed(bluePerU),
            fixed(-bluePerU * blue / green),
            fixed(-redPerV * red / green),
            fixed(redPerV)};
}

YuvMatrix yuvMatrixOf(ColorFormat format)
{
    switch (format) {
    case ColorFormat::Nv12Bt601Full: return yuvMatrix(0.299, 0.114, true);
    case ColorFormat::Nv12Bt709: return yuvMatrix(0.2126, 0.0722, false);
    case ColorFormat::Nv12Bt709Full: return yuvMatrix(0.2126, 0.0722, true);
    default: return {16, 1220542, 2116026, -409993, -852492, 1673527}; // To three digits, which the CPU's bytes need.
    }
}

void checkPadding(const Call& call, ImagePaddingMode mode)
{
    call.requireOneOf(mode, {DNN_PMODE_NULL, DNN_PMODE_CROP_CENTER, DNN_PMODE_LETTERBOX}, "params.paddingmode",
                      "DNN_PMODE_NULL, DNN_PMODE_CROP_CENTER or DNN_PMODE_LETTERBOX");
}

void checkParams(const Call& call, const Image2BlobParams& params)
{
    if (params.ddepth != CV_32F && params.ddepth != CV_16F && params.ddepth != CV_8U)
        call.reject("params.ddepth", depthName(params.ddepth), "CV_32F, CV_16F or CV_8U");
    call.requireOneOf(params.datalayout, {DNN_LAYOUT_NCHW, DNN_LAYOUT_NHWC}, "params.datalayout",
                      "DNN_LAYOUT_NCHW or DNN_LAYOUT_NHWC");
    checkPadding(call, params.paddingmode);
    call.requireOneOf(params.colorFormat,
                      {ColorFormat::Interleaved, ColorFormat::Nv12Bt601, ColorFormat::Nv12Bt601Full,
                       ColorFormat::Nv12Bt709, ColorFormat::Nv12Bt709Full},
                      "params.colorFormat", "Interleaved, Nv12Bt601, Nv12Bt601Full, Nv12Bt709 or Nv12Bt709Full");
}

/// A call that makes a blob. It takes the images, then the numbers if there are any, and then runs.
class BlobCall : public Call {
public:
    BlobCall(const char* function, BlobItems kind, const Image2BlobParams& params, StreamRef stream)
        : Call(function, stream), params_(params)
    {
        checkParams(*this, params);
        job_.kind = kind;
        job_.nv12 = params.colorFormat != ColorFormat::Interleaved;
        job_.yuv = yuvMatrixOf(params.colorFormat);
        job_.padding = params.paddingmode;
        parseFilter();
        for (int c = 0; c < 4; ++c) {
            job_.finish.mean[c] = finiteFloat(params.mean[c], "params.mean");
            job_.finish.scale[c] = finiteFloat(params.scalefactor[c], "params.scalefactor");
        }
    }

    void addImage(InputArray array, const char* name)
    {
        const Image image = input(array, name);
        if (!images_.empty() && image.type != images_.front().type)
            reject(name, typeToString(image.type), typeToString(images_.front().type) + ", as the first is");
        requireArithmeticDepth(image.depth(), name);
        if (job_.nv12 && (image.type != CV_8UC1 || image.size.width % 2 != 0 || image.size.height % 3 != 0))
            reject(name, toText(image.size) + " " + typeToString(image.type),
                   "CV_8UC1 for NV12, with an even width and a height that is a multiple of 3");
        images_.push_back(image);
    }

    /// Takes a row of `count` numbers for each item.
    void addNumbers(InputArray array, int count, const char* name)
    {
        if (array.isVector() && array.channels() > count) // OpenCV 5 cannot even count some such elements.
            rejectCount(name, array.channels(), count);
        if (array.empty())
            return;
        if (array.isGpuMatVector())
            reject(name, "a list of GpuMat", "one GpuMat with a row for each item");
        if (array.isGpuMat()) {
            numbers_ = input(array, name);
            numbersOnGpu_ = true;
        } else {
            for (int i = 0; array.isMatVector() && i < int(array.total()); ++i)
                hostNumbers_.push_back(itemRow(array.getMat(i), count, name));
            if (!array.isMatVector())
                hostNumbers_ = array.rows() == 2 && array.cols() * 2 == count && array.channels() == 1
                                   ? itemRow(array.getMat(), count, name)
                                   : array.getMat().clone();
            if (hostNumbers_.dims > 2)
                reject(name, format("an array of %d dimensions", hostNumbers_.dims), "a list or a 2D matrix");
            numbers_ = imageOf(hostNumbers_);
        }

        const int depth = numbers_.depth();
        const bool oneRowOfItems = numbers_.size.height == 1 && numbers_.channels() == count;
        if (!oneRowOfItems && numbers_.size.width * numbers_.channels() != count)
            rejectCount(name, numbersInAnItem(), count);
        if (depth != CV_32S && depth != CV_32F && depth != CV_64F)
            reject(name, "of " + depthName(depth), "of CV_32S, CV_32F or CV_64F");
        if (oneRowOfItems)
            numbers_ = {numbers_.data, numbers_.pixelBytes(), {1, numbers_.size.width}, numbers_.type};
    }

    void run(const OutputTensor& blob, BoxFormat boxFormat = {})
    {
        const size_t count = job_.kind == BlobItems::Images ? images_.size() : size_t(numbers_.size.height);
        if (count == 0)
            return release(blob);
        job_.count = static_cast<int>(std::min<size_t>(count, INT_MAX));
        job_.boxFormat = boxFormat;
        job_.depth = images_.front().depth();
        job_.channels = job_.nv12 ? 3 : images_.front().channels();
        job_.borderValue = toDepth(params_.borderValue, job_.depth);

        const Tensor target = layOut(blob);
        std::vector<Frame> frames;
        for (const Image& image : images_)
            frames.push_back(frameOf(apartFrom(image, target)));
        job_.frame = frames.front();
        job_.usual = job_.planBox(job_.frame.width, job_.frame.height);
        const Image numbers = numbersOnGpu_ ? apartFrom(numbers_, target) : numbers_;
        job_.numbers = {numbersOnGpu_ ? numbers.data : nullptr, numbers.step, numbers.depth()};
        if (job_.kind == BlobItems::Images)
            job_.list = carry(frames.data(), frames.size() * sizeof(Frame));
        else if (!numbersOnGpu_)
            job_.list = carry(numbers.data, count * numbers.step);
        Call::run(job_);
    }

private:
    /// What the caller most likely took for an item: an element of a list, a 3x3 matrix, or else a row.
    size_t numbersInAnItem() const
    {
        return numbers_.channels() > 1 ? numbers_.channels() : numbers_.size == Size(3, 3) ? 9 : numbers_.size.width;
    }

    [[noreturn]] void rejectCount(const char* name, size_t given, int count) const
    {
        const bool warps = job_.kind == BlobItems::Warps;
        reject(name,
               format("a list with an item of %zu numbers%s", given, warps && given == 9 ? ", as in a 3x3 matrix" : ""),
               format("%d numbers for each item: %s", count,
                      warps ? "a 2x3 affine matrix, such as a Matx23d" : "a box, such as a Rect"));
    }

    /// The numbers of one item, such as a 2x3 matrix, as a row of doubles.
    Mat itemRow(const Mat& numbers, int count, const char* name) const
    {
        if (numbers.total() * numbers.channels() != size_t(count))
            rejectCount(name, numbers.total() * numbers.channels(), count);
        Mat row;
        numbers.convertTo(row, CV_64F);
        return row.reshape(1, 1);
    }

    void parseFilter()
    {
        const bool warps = job_.kind == BlobItems::Warps;
        const int flags = params_.interpolation & ~(warps ? WARP_INVERSE_MAP : 0);
        if (warps && flags != INTER_NEAREST && flags != INTER_LINEAR && flags != INTER_CUBIC)
            reject("params.interpolation", std::to_string(params_.interpolation),
                   "INTER_NEAREST, INTER_LINEAR or INTER_CUBIC, perhaps with WARP_INVERSE_MAP");
        if (const int filter = flags & ~INTER_ANTIALIAS;
            filter < INTER_NEAREST || filter > INTER_NEAREST_EXACT || filter == INTER_LANCZOS4)
            reject("params.interpolation", std::to_string(flags),
                   "one of resize's, but neither INTER_LANCZOS4 nor with INTER_HARDWARE");
        job_.interpolation = parseInterpolation(*this, flags);
        job_.inverseMatrices = flags != params_.interpolation;
    }

    Frame frameOf(const Image& image) const
    {
        return {image.data, image.step, image.size.width, job_.nv12 ? image.size.height / 3 * 2 : image.size.height};
    }

    /// Makes the last checks, allocates the blob, and tells the finish where its values go.
    Tensor layOut(const OutputTensor& blob)
    {
        const Frame first = frameOf(images_.front());
        const Size size = params_.size == Size() ? Size(first.width, first.height) : params_.size;
        requireSize(size, 1, "params.size");
        if (const Scalar& scale = params_.scalefactor; job_.channels > 1 && scale[0] != 0 && scale == Scalar(scale[0]))
            reject("params.scalefactor", "0 in every channel but the first",
                   "x or Scalar::all(x) to scale them all by x");
        if (job_.kind == BlobItems::Images)
            for (const Image& image : images_)
                if (const Frame frame = frameOf(image);
                    Fit::of(frame.width, frame.height, size.width, size.height, job_.padding).placed.width == 0)
                    reject("an image", toText(image.size), "of a shape that covers the blob within 2^30 pixels a side");

        const bool planar = params_.datalayout == DNN_LAYOUT_NCHW;
        Tensor target = output(blob,
                               planar ? Shape{job_.count, job_.channels, size.height, size.width}
                                      : Shape{job_.count, size.height, size.width, job_.channels},
                               params_.ddepth, "blob");
        BlobFinish& finish = job_.finish;
        finish.data = target.data;
        finish.itemStep = target.steps[0];
        finish.rowStep = target.steps[planar ? 2 : 1];
        finish.pixelStep = target.steps[planar ? 3 : 2];
        finish.channelStep = target.steps[planar ? 1 : 3];
        finish.width = size.width;
        finish.height = size.height;
        finish.depth = params_.ddepth;
        finish.swapRB = params_.swapRB && job_.channels >= 3;
        finish.storesPairs = planar && size.width % 2 == 0 && target.alignedTo(2 * finish.pixelStep);
        return target;
    }

    const Image2BlobParams& params_;
    BlobJob job_{};
    std::vector<Image> images_;
    Mat hostNumbers_;
    Image numbers_;
    bool numbersOnGpu_ = false;
};

template <class Matrix>
void addImages(BlobCall& call, const std::vector<Matrix>& images)
{
    for (const Matrix& image : images)
        call.addImage(image, "an image");
}

} // namespace

void blobFromImages(InputArrayOfArrays images, const OutputTensor& blob, const Image2BlobParams& params,
                    StreamRef stream)
{
    BlobCall call("xcuda::blobFromImages", BlobItems::Images, params, stream);
    if (images.isGpuMatVector())
        addImages(call, *static_cast<const std::vector<cuda::GpuMat>*>(images.getObj()));
    else if (images.isMatVector())
        addImages(call, *static_cast<const std::vector<Mat>*>(images.getObj()));
    else
        call.addImage(images, "images");
    call.run(blob);
}

void blobFromBoxes(InputArray image, InputArray boxes, const OutputTensor& blob, const Image2BlobParams& params,
                   BoxFormat format, StreamRef stream)
{
    BlobCall call("xcuda::blobFromBoxes", BlobItems::Boxes, params, stream);
    call.addImage(image, "image");
    call.requireOneOf(format, {BoxFormat::CornerAndSize, BoxFormat::TwoCorners}, "format",
                      "CornerAndSize or TwoCorners");
    call.addNumbers(boxes, 4, "boxes");
    call.run(blob, format);
}

void blobFromWarps(InputArray image, InputArray matrices, const OutputTensor& blob, const Image2BlobParams& params,
                   StreamRef stream)
{
    BlobCall call("xcuda::blobFromWarps", BlobItems::Warps, params, stream);
    call.addImage(image, "image");
    call.addNumbers(matrices, 6, "matrices");
    call.run(blob);
}

Rect2d Image2BlobParams::blobRectToImageRect(const Rect2d& box, Size imageSize) const
{
    const Call call("xcuda::blobRectToImageRect", {});
    if (size == Size())
        call.reject("size", "empty", "the size of the blob's items, to take a box back from them");
    call.requireSize(size, 1, "size");
    call.requireSize(imageSize, 1, "imageSize");
    checkPadding(call, paddingmode);
    const Fit fit = Fit::of(imageSize.width, imageSize.height, size.width, size.height, paddingmode);
    return {(box.x - fit.placed.x) * fit.x.step, (box.y - fit.placed.y) * fit.y.step, box.width * fit.x.step,
            box.height * fit.y.step};
}

} // namespace cv::xcuda
