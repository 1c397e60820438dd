#pragma once

// Network input, a step at a time.

#include "tensors.hpp"

namespace test {

using BlobParams = xcuda::Image2BlobParams;

using ResizeStep = std::function<void(cv::Mat& image, cv::Size size, double factor, int interpolation)>;

inline void openCvResize(cv::Mat& image, cv::Size size, double factor, int interpolation)
{
    image = portableResize(image, size, interpolation, {factor, factor});
}

/// For what OpenCV lacks or rounds otherwise. Other tests hold it to the reference.
inline void ownResize(cv::Mat& image, cv::Size size, double factor, int interpolation)
{
    xcuda::resize(image, image, size, factor, factor, interpolation);
}

/// `size` pixels of the border value, with an image laid over them at `corner`.
inline cv::Mat padded(const cv::Mat& image, cv::Size size, cv::Point corner, const BlobParams& params)
{
    std::vector<double> pixel(image.channels());
    for (size_t c = 0; c < pixel.size(); ++c)
        pixel[c] = params.borderValue[int(c % 4)];
    cv::Mat canvas = cv::repeat(imageOf(image.type(), pixel), size.height, size.width);
    const cv::Rect both = cv::Rect(corner, image.size()) & cv::Rect({}, size);
    if (!both.empty())
        image(both - corner).copyTo(canvas(both));
    return canvas;
}

/// The resizing of cv::dnn, a step at a time.
inline cv::Mat fitted(cv::Mat image, const BlobParams& params, const ResizeStep& resize = openCvResize)
{
    const float across = float(params.size.width) / float(image.cols);
    const float down = float(params.size.height) / float(image.rows);
    const float least = std::min(across, down);
    const cv::Size boxed(std::max(int(float(image.cols) * least), 1), std::max(int(float(image.rows) * least), 1));
    if (params.paddingmode == xcuda::DNN_PMODE_CROP_CENTER)
        resize(image, {}, std::max(across, down), params.interpolation);
    else
        resize(image, params.paddingmode == xcuda::DNN_PMODE_LETTERBOX ? boxed : params.size, 0, params.interpolation);
    return padded(image, params.size, {(params.size.width - image.cols) / 2, (params.size.height - image.rows) / 2},
                  params);
}

inline Shape blobShape(size_t count, int channels, const BlobParams& params)
{
    return params.datalayout == xcuda::DNN_LAYOUT_NCHW
               ? Shape{int(count), channels, params.size.height, params.size.width}
               : Shape{int(count), params.size.height, params.size.width, channels};
}

/// The other steps of cv::dnn, and the blob's stacked rows.
inline cv::Mat normalised(const std::vector<cv::Mat>& items, const BlobParams& params)
{
    cv::Mat rows;
    for (const cv::Mat& item : items) {
        std::vector<cv::Mat> planes;
        cv::split(item, planes);
        if (params.swapRB && planes.size() >= 3)
            std::swap(planes[0], planes[2]);
        for (int c = 0; c < item.channels(); ++c) {
            cv::Mat_<float> values = planes[c];
            for (float& value : values)
                value = (value - float(params.mean[c % 4])) * float(params.scalefactor[c % 4]);
            values.convertTo(planes[c], params.ddepth);
        }
        cv::Mat joined;
        if (params.datalayout == xcuda::DNN_LAYOUT_NCHW)
            cv::vconcat(planes, joined);
        else
            cv::merge(planes, joined);
        rows.push_back(params.datalayout == xcuda::DNN_LAYOUT_NCHW ? joined : joined.reshape(1, int(item.total())));
    }
    return rows;
}

inline cv::Mat blobOf(Place place, const std::vector<cv::Mat>& images, int channels, const BlobParams& params)
{
    std::vector<cv::Mat> onHost;
    std::vector<cv::cuda::GpuMat> onGpu;
    for (const cv::Mat& image : images) {
        Placed placed(image, place);
        if (place.onGpu)
            onGpu.push_back(placed.array().getGpuMat());
        else
            onHost.push_back(placed.array().getMat());
    }
    const PlacedTensor blob(blobShape(images.size(), channels, params), params.ddepth, place);
    xcuda::blobFromImages(place.onGpu ? cv::_InputArray(onGpu) : cv::_InputArray(onHost), blob.tensor(), params);
    return blob.read();
}

inline testing::AssertionResult matchesSteps(Place place, const std::vector<cv::Mat>& images, const BlobParams& params,
                                             const ResizeStep& resize)
{
    std::vector<cv::Mat> items(images.size());
    std::transform(images.begin(), images.end(), items.begin(),
                   [&](const cv::Mat& image) { return fitted(image, params, resize); });
    return sameBytes(blobOf(place, images, images[0].channels(), params), normalised(items, params));
}

} // namespace test
