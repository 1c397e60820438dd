// Stores int16 data as half floats, then samples a 2x2 texture beside what raw tex2D gives.

#include "support/program.hpp"

#include <opencv2/xcudev.hpp>

namespace {

namespace xcuda = cv::xcuda;
using cv::xcudev::checkCuda;

/// Samples a texture of `image` wherever there is a device for it.
template <class Matrix>
cv::Mat_<float> sampled(const cv::Mat& image, const xcuda::TextureOptions& options, const cv::Mat& points)
{
    Matrix values;
    xcuda::Texture2D(Matrix(image), options).sample(Matrix(points), values);
    return cv::Mat(values);
}

template <class Matrix>
void showHalfStorage()
{
    std::array<int16_t, 6> data{1, -2048, 2049, 12345, 32767, -32768};
    cv::Mat_<cv::Point2f> points(1, int(data.size()));
    for (int x = 0; x < points.cols; ++x)
        points(x) = {float(x), 0};
    xcuda::TextureOptions options;
    options.storage = xcuda::TextureOptions::Storage::Half;
    const cv::Mat_<float> values = sampled<Matrix>(cv::Mat(1, points.cols, CV_16S, data.data()), options, points);

    std::cout << "\nHalf floats hold int16 exactly up to 2048:\n   int16     half\n";
    for (int x = 0; x < points.cols; ++x)
        std::cout << cv::format("%8d %8g\n", data.at(x), values(x));
}

__global__ void fetchRaw(cudaTextureObject_t texture, const float2* points, float* values)
{
    values[threadIdx.x] = tex2D<float>(texture, points[threadIdx.x].x, points[threadIdx.x].y);
}

/// What a kernel gets from a plain CUDA texture with a linear filter and a border of zeros.
cv::Mat_<float> sampledRaw(const cv::Mat& image, const cv::Mat& points)
{
    const cv::cuda::GpuMat pixels(image);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {pixels.data, cudaCreateChannelDesc<float>(), size_t(image.cols), size_t(image.rows),
                            pixels.step};
    cudaTextureDesc description{};
    description.addressMode[0] = description.addressMode[1] = cudaAddressModeBorder;
    description.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t texture = 0;
    checkCuda(cudaCreateTextureObject(&texture, &resource, &description, nullptr));

    const cv::cuda::GpuMat positions(points);
    cv::cuda::GpuMat values(points.size(), CV_32F);
    fetchRaw<<<1, points.cols>>>(texture, positions.ptr<float2>(), values.ptr<float>());
    checkCuda(cudaGetLastError());
    cv::Mat result(values);
    checkCuda(cudaDestroyTextureObject(texture));
    return result;
}

template <class Matrix>
void showPixelCentres()
{
    const cv::Mat image(cv::Matx22f(1, 2, 3, 4));
    const std::vector<cv::Point2f> list{{0, 0}, {0.5, 0.5}, {-0.5, -0.5}, {1, 0}, {1, 1}};
    const cv::Mat points = cv::Mat(list).reshape(2, 1);
    const cv::Mat_<float> ours = sampled<Matrix>(image, {}, points);
    const cv::Mat_<float> raw = sample::hasGpu() ? sampledRaw(image, points) : cv::Mat_<float>();

    std::cout << "\nThe image [1, 2; 3, 4], linear, with a border of 0. tex2D has pixel centres at halves:\n"
              << "     x      y  Texture2D  raw tex2D\n";
    for (int i = 0; i < points.cols; ++i)
        std::cout << cv::format("%6g %6g %10g %10s\n", list[i].x, list[i].y, ours(i),
                                raw.empty() ? "no GPU" : cv::format("%g", raw(i)).c_str());
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        CLI::App app("Stores int16 data as half floats, then samples a 2x2 texture beside what raw tex2D gives.");
        sample::parse(app, argc, argv);
        sample::onBestDevice([](auto matrix) {
            showHalfStorage<decltype(matrix)>();
            showPixelCentres<decltype(matrix)>();
        });
    });
}
