// A kernel of your own: it blurs a picture from a halo tile, and shows it enlarged, from a texture, under a lens.

#include "picture/picture.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

#include <opencv2/xcudev.hpp>

namespace {

using namespace cv::xcudev;
using Bgr = Pixel<uchar, 3>;
using Result = OutputTile<Bgr, 32, 16>;
constexpr int radius = 3;

__global__ void blurAroundLens(ImageView<const Bgr> src, TextureView texture, ImageView<Bgr> dst)
{
    __shared__ InputTile<Bgr, 32, 16, radius> input;
    __shared__ Result result;
    const auto tile = input.load(src, cv::BORDER_REFLECT_101);
    const Area place = ownTile<32, 16>();
    const float2 centre{float(src.width) / 2, float(src.height) / 2};

    result.store(dst, [&](int x, int y) {
        const float2 away{float(place.x + x) - centre.x, float(place.y + y) - centre.y};
        if (hypotf(away.x, away.y) < 0.7F * fminf(centre.x, centre.y))
            return convertTo<uchar>(texture.sample<3>(centre.x + away.x / 2, centre.y + away.y / 2));

        Pixel<float, 3> mean{};
        for (int dy = -radius; dy <= radius; ++dy)
            for (int dx = -radius; dx <= radius; ++dx)
                for (int c = 0; c < 3; ++c)
                    mean[c] += float(tile(x + dx, y + dy)[c]) / ((2 * radius + 1) * (2 * radius + 1));
        return convertTo<uchar>(mean);
    });
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        std::string input = sample::defaultPicture();
        std::string output = "xcuda-custom-kernel.png";
        CLI::App app("Blurs a picture around a magnifying lens, with a kernel made of xcudev's parts.");
        app.add_option("input", input, "The picture; by default a photograph of a cup of coffee");
        app.add_option("output", output, "The result, in 8-bit colour")->capture_default_str();
        sample::parse(app, argc, argv);

        sample::checkWritable(output);
        sample::checkApart(output, "the output", input);
        const cv::Mat picture = sample::asBgr(sample::inSrgb(sample::readPicture(input)));
        sample::needGpu();
        const cv::cuda::GpuMat src(picture);
        const cv::cuda::GpuMat dst(src.size(), src.type());
        const cv::xcuda::Texture2D texture(src);
        blurAroundLens<<<Result::gridFor(dst.size()), 128>>>(viewOf<const Bgr>(src), texture.view(), viewOf<Bgr>(dst));
        checkCuda(cudaGetLastError());
        sample::writePicture(output, {cv::Mat(dst)});
    });
}
