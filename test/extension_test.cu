// A filter, a mapping, a source format and a finish that the library has never seen, through its real kernels.

#include "gather/gather.cuh"
#include "opencv/call.hpp"
#include "separable/banded_images.hpp"
#include "separable/banded_kernel.cuh"
#include "separable/tap_job.hpp"
#include "separable/taps.cuh"
#include "support/kernels.hpp"
#include "support/operations.hpp"

namespace cv::xcuda::core {
namespace {

using cuda::GpuMat;
using GpuExtension = test::GpuTest;
using Bgr = Pixel<uint8_t, 3>;
using Grey = Pixel<float, 1>;

/// Hermite's cubic.
struct SmoothStep : FilterOfRadius<SmoothStep, 1> {
    template <class Real>
    XCUDEV_INLINE static Real weight(Real d)
    {
        return d < 1 ? (2 * d - 3) * d * d + 1 : 0;
    }
};

/// Moves each row sideways by a saw tooth.
struct Ripple {
    float perRow;

    XCUDEV_INLINE Position operator()(int x, int y) const { return {{locateNear(x, float(y % 8) * perRow), {y, 0}}}; }
};

/// Five bits of blue, six of green and five of red.
struct Bgr565 {
    using Value = Bgr;

    ImageView<const uint16_t> words;
    int width, height;

    XCUDEV_INLINE Value operator()(int x, int y) const
    {
        const int bits = words(x, y);
        return {{uint8_t(bits << 3), uint8_t(bits >> 5 << 2), uint8_t(bits >> 11 << 3)}};
    }
};

/// Looks each value up in a table, and stores the channels as planes below one another.
struct ToTonedPlanes {
    Array<int, 2> size;
    ImageView<float> planes;
    const float* table;

    template <int N>
    __device__ void operator()(int index, int y, const Pixel<uint8_t, N>& pixel) const
    {
        for (int c = 0; c < N; ++c)
            planes((index + c) / 3, (index + c) % 3 * size[1] + y) = table[pixel[c]];
    }
};

/// One item of the banded passes, with any source and any finish.
template <class Source, class Finish>
struct CustomItem : BandedImages {
    Source ownSource;
    Finish ownFinish;

    __device__ Source source(int /*item*/) const { return ownSource; }
    __device__ Finish finish(int /*item*/) const { return ownFinish; }
};

/// A call from one image to another, as the engines take it.
struct OneItem {
    Call call{{}};
    Execution& on = call.on;
    Batch src;
    Results dst;
    std::vector<ResizeAxes> axes;

    OneItem(const GpuMat& from, const GpuMat& to)
        : src(on.batch(call.image(from, "src"))), dst{on.batch(call.image(to, "dst")), {}},
          axes{{ResizeAxis::bySize(from.cols, to.cols), ResizeAxis::bySize(from.rows, to.rows)}}
    {
        dst.finishes = ImageFinishes::of(dst.type(), dst);
        axes[0].x.horizontal = true;
    }

    ResizeJob resize() const { return {src, dst, axes, {axes[0], nullptr}, {}}; }

    template <class Source, class Finish>
    void antialias(const Source& source, const Finish& finish)
    {
        const auto method = ResizeMethod::of(axes[0], dst.type(), filterNamed(INTER_CUBIC | INTER_ANTIALIAS));
        axes[0] = method;
        CustomItem<Source, Finish> item{BandedImages::of(on, resize(), method), source, finish};
        item.type = dst.type();
        item.areOrdinary = false;
        launchBanded<PillowBytes>(on, item, bandedWorkOf(resize(), method));
    }

    template <class Mapping, class Sampler, class Finish>
    void gather(const Mapping& mapping, const Sampler& sampler, const Finish& finish,
                const std::vector<Slope>& slopes = {})
    {
        launchGather(on, {dst, {}, src.stepBits(), slopes}, mapping, sampler, finish);
    }

    template <class Sampler, class Finish>
    void warp(const Homography<double>& matrix, const Sampler& sampler, const Finish& finish)
    {
        gather(MatrixMapping{{SourceMatrix::of(matrix), nullptr}}, sampler, finish, {Slope::of(matrix, dst.largest())});
    }
};

template <class Filter, class Source>
Sampler<Source, Filter> replicating(const Source& source)
{
    return {source, {{{border::replicate, border::replicate}}, {}, false, 0}, {}};
}

TEST_F(GpuExtension, AFilterRunsInTheKernelsOfFixedTaps)
{
    // A quarter of the way, the weights are 27/32 and 5/32.
    const GpuMat step(test::imageOf(CV_32F, {0, 32}));
    const Mat doubled = test::imageOf(CV_32F, {0, 5, 27, 32});
    test::withEveryKernel(true, [&] {
        const GpuMat resized(test::filled({4, 1}, CV_32F, -1));
        OneItem up(step, resized);
        launchTaps(up.on, up.resize(), FilterScheme<SmoothStep, float>(), up.dst.finishes);
        EXPECT_TRUE(test::within(Mat(resized), doubled, 1e-5));

        const GpuMat warped(test::filled({4, 1}, CV_32F, -1));
        OneItem zoom(step, warped);
        zoom.warp({{0.5, 0, -0.25}, {0, 1, 0}, {0, 0, 1}}, replicating<SmoothStep>(viewOf<const Grey>(step)),
                  zoom.dst.finishes);
        EXPECT_TRUE(test::within(Mat(warped), doubled, 1e-5));
    });
}

TEST_F(GpuExtension, AMappingSharesTheKernelOfTheOthers)
{
    const Mat image = test::noise({150, 70}, CV_8UC3);
    Mat_<Vec2f> map(image.size());
    map.forEach([](Vec2f& point, const int* at) { point = {float(at[1] + at[0] % 8 * 0.75), float(at[0])}; });
    const GpuMat src(image);
    const GpuMat dst(image.size(), image.type());
    OneItem item(src, dst);
    item.gather(OneOf<MatrixMapping, MapMapping, Ripple>(Ripple{0.75F}),
                replicating<LinearFilter>(viewOf<const Bgr>(src)), item.dst.finishes);
    EXPECT_TRUE(test::matches(Mat(dst), reference::sample(image, reference::toDoubles(map), reference::Filter::Linear,
                                                          {BORDER_REPLICATE, {}})));
}

TEST_F(GpuExtension, AFormatIsDecodedAsItIsSampled)
{
    const Mat packed = test::noise({150, 70}, CV_8UC2);
    Mat decoded;
    cvtColor(packed, decoded, COLOR_BGR5652BGR);
    const Matx33d matrix(0.75, 0.25, -3, -0.25, 0.75, 20.5, 0, 0, 1);
    const GpuMat src(packed);
    const GpuMat dst(packed.size(), CV_8UC3);
    OneItem item(src, dst);
    item.warp(bitCast<Homography<double>>(matrix.val),
              replicating<CubicFilter>(Bgr565{viewOf<const uint16_t>(src), src.cols, src.rows}), item.dst.finishes);
    EXPECT_TRUE(test::matches(Mat(dst), reference::sample(decoded, reference::positionsOf(matrix, packed.size()),
                                                          reference::Filter::Cubic, {BORDER_REPLICATE, {}})));
}

TEST_F(GpuExtension, AFormatAndAFinishGoThroughTheBandedPasses)
{
    const Mat packed = test::noise({210, 120}, CV_8UC2);
    const Mat table = test::noise({256, 1}, CV_32F);
    Mat expected;
    cvtColor(packed, expected, COLOR_BGR5652BGR);
    reference::resize(expected, {70, 40}, reference::Filter::AntialiasedCubic).low.convertTo(expected, CV_8U);
    std::vector<Mat> channels;
    split(expected, channels);
    vconcat(channels, expected);

    const GpuMat src(packed);
    const GpuMat tableOnGpu(table);
    test::withEveryKernel(true, [&] {
        const GpuMat planes(test::filled({70, 3 * 40}, CV_32F, -9));
        const GpuMat shape(40, 70, CV_8UC3);
        OneItem(src, shape)
            .antialias(Bgr565{viewOf<const uint16_t>(src), src.cols, src.rows},
                       ToTonedPlanes{{{70, 40}}, viewOf<float>(planes), tableOnGpu.ptr<float>()});
        EXPECT_TRUE(test::sameBytes(reference::toDoubles(Mat(planes)), reference::lookUp(expected, table)));
    });
}

TEST_F(GpuExtension, AFinishWithStateIsCalledByEveryKernel)
{
    const Mat table = test::noise({256, 1}, CV_32F);
    const GpuMat tableOnGpu(table);
    const GpuMat src(test::noise({210, 120}, CV_8UC3));
    const GpuMat plain(40, 70, CV_8UC3);
    const auto expectFinished = [&](const auto& launch) {
        const GpuMat planes(test::filled({70, 3 * 40}, CV_32F, -9));
        OneItem item(src, plain);
        launch(item, item.dst.finishes);
        launch(item, ToTonedPlanes{{{70, 40}}, viewOf<float>(planes), tableOnGpu.ptr<float>()});
        std::vector<Mat> channels;
        split(Mat(plain), channels);
        Mat expected;
        vconcat(channels, expected);
        EXPECT_TRUE(test::sameBytes(reference::toDoubles(Mat(planes)), reference::lookUp(expected, table)));
    };
    test::withEveryKernel(true, [&] {
        expectFinished([](OneItem& item, const auto& finish) {
            launchTaps(item.on, item.resize(), linearScheme<uint8_t>(false), finish);
        });
        expectFinished([&](OneItem& item, const auto& finish) {
            item.warp({{0.8, 0.6, -3}, {-0.6, 0.8, 20.5}, {0, 0, 1}}, replicating<LinearFilter>(viewOf<const Bgr>(src)),
                      finish);
        });
    });
}

} // namespace
} // namespace cv::xcuda::core
