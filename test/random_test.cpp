// Seeded random calls, valid and not. Each must give the reference's result or a clear exception.

#include "support/blobs.hpp"
#include "support/operations.hpp"
#include "support/scans.hpp"
#include "support/volumes.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Random);

/// One call, all of whose arguments come from a seed.
class Trial {
public:
    Trial(Place place, int seed) : place_(place), seed_(seed), random_(cv::RNG(seed + 1).next()) {}

    testing::AssertionResult run()
    {
        constexpr std::array kinds{&Trial::tone,    &Trial::resize,         &Trial::warp,     &Trial::remap,
                                   &Trial::texture, &Trial::warp3D,         &Trial::resize3D, &Trial::blob,
                                   &Trial::echo,    &Trial::wrongImageCall, &Trial::resize,   &Trial::wrongTensorCall};
        return (this->*kinds.at(seed_ % kinds.size()))() << " with seed " << seed_;
    }

private:
    using Result = testing::AssertionResult;

    int upTo(int most) { return int(random_(most + 1)); }
    int side(double most = 90) { return int(std::exp(random_.uniform(0.0, std::log(most)))); }
    cv::Size size() { return {side(), side()}; }
    cv::Vec3i size3D() { return {side(24), side(12), side(12)}; }
    /// A float holds sums of these exactly.
    double sixteenths(int most) { return (upTo(32 * most) - 16 * most) / 16.0; }
    cv::Mat image(int mostChannels = 5) { return noise(size(), type(mostChannels), seed_); }
    int type(int mostChannels) { return CV_MAKETYPE(oneOf(arithmeticDepths), 1 + upTo(mostChannels - 1)); }

    template <class List>
    typename List::value_type oneOf(const List& list)
    {
        return list.at(upTo(int(list.size()) - 1));
    }

    /// Runs between two ROIs of one image, which often overlap, if the types allow.
    cv::Mat result(const cv::Mat& src, cv::Size to, int type, const Operation& operation, bool mayOverlap = true)
    {
        if (!place_.roi || type != src.type() || !mayOverlap)
            return runAt(place_, src, to, type, operation);
        const cv::Rect from(cv::Point{upTo(20), upTo(3)}, src.size());
        const cv::Rect onto(cv::Point{upTo(20), upTo(1) == 0 ? upTo(3) : from.br().y}, to);
        cv::Mat parent = noise(cv::Size((from | onto).br()) + cv::Size(upTo(3), 1), type);
        src.copyTo(parent(from));
        if (place_.onGpu) {
            const cv::cuda::GpuMat both(parent);
            operation(both(from), both(onto));
            const cv::Mat after(both);
            after(onto).copyTo(parent(onto));
            EXPECT_TRUE(sameBytes(after, parent)) << "outside the ROI, with seed " << seed_;
        } else {
            operation(parent(from), parent(onto));
        }
        return parent(onto);
    }

    Result tone()
    {
        const cv::Mat src = image(4);
        const int depth = oneOf(arithmeticDepths);
        const auto toned = [&](const Operation& operation) {
            return result(src, src.size(), CV_MAKETYPE(depth, src.channels()), operation);
        };
        if (upTo(2) == 0) {
            const double low = upTo(40);
            return matches(toned([&](auto& a, auto& b) { xcuda::autoLevels(a, b, low, 100 - low, depth); }),
                           reference::stretch(src, depth, low, 100 - low));
        }
        if (upTo(1) == 0 && src.depth() == CV_8U) {
            const cv::Mat table = noise({256, 1}, CV_MAKETYPE(depth, upTo(1) == 0 ? 1 : src.channels()), seed_);
            return sameBytes(reference::toDoubles(toned([&](auto& a, auto& b) { xcuda::LUT(a, table, b); })),
                             reference::lookUp(src, table));
        }
        const cv::Scalar gains{sixteenths(1) / 2, 0.5, sixteenths(1) / 2, 0.25};
        const cv::Scalar offsets{sixteenths(90), 0, 3, sixteenths(90)};
        return matches(toned(scaling(gains, offsets, depth)), reference::gain(src, gains, offsets));
    }

    Result resize()
    {
        const cv::Mat src = image();
        if (upTo(9) == 0)
            return matches(result(src, src.size() * 2, src.type(), [](auto& a, auto& b) { xcuda::pyrUp(a, b); }),
                           reference::pyrUp(src));
        if (upTo(9) == 0)
            return matches(result(src, {(src.cols + 1) / 2, (src.rows + 1) / 2}, src.type(),
                                  [](auto& a, auto& b) { xcuda::pyrDown(a, b); }),
                           reference::pyrDown(src));
        const FilterPair pair = oneOf(resizeFilters);
        const cv::Size to = size();
        return matches(result(src, to, src.type(), resizing(to, pair.flags)), reference::resize(src, to, pair.filter),
                       resizeLevels(src.depth(), pair.flags));
    }

    /// The inverse matrix may be singular, vast or not finite.
    Result warp()
    {
        const cv::Mat src = image();
        const cv::Size to{side(), side(30)};
        cv::Matx33d matrix{
            sixteenths(2), sixteenths(2), sixteenths(40), sixteenths(2), sixteenths(2), sixteenths(40), 0, 0, 1};
        if (upTo(5) == 0)
            matrix.val[upTo(5)] = oneOf(std::array<double, 5>{NAN, INFINITY, 0x1p33, -1000, 0});
        const FilterPair pair = oneOf(warpFilters);
        const reference::Border border = oneOf(allBorders());
        const int flags = pair.flags | cv::WARP_INVERSE_MAP;
        const Operation operation =
            upTo(1) == 0 ? warping(matrix, to, flags, border) : warping(affinePart(matrix), to, flags, border);
        return matches(result(src, to, src.type(), operation, border.mode != cv::BORDER_TRANSPARENT),
                       reference::sample(src, reference::positionsOf(matrix, to), pair.filter, border));
    }

    cv::Mat wildPoints(cv::Size count, int channels, double reach)
    {
        cv::Mat points = noise(count, CV_32FC(channels), seed_) * reach;
        for (const float wild : {NAN, -INFINITY, 3000.5F})
            points.ptr<float>()[upTo(count.area() * channels - 1)] = wild;
        return points;
    }

    Result remap()
    {
        const cv::Mat src = image();
        const cv::Mat map = wildPoints({side(), side(30)}, 2, src.cols);
        const FilterPair pair = oneOf(warpFilters);
        const reference::Border border = oneOf(allBorders());
        return matches(result(src, map.size(), src.type(), remapping(map, pair.flags, border),
                              border.mode != cv::BORDER_TRANSPARENT),
                       reference::sample(src, reference::toDoubles(map), pair.filter, border));
    }

    Result texture()
    {
        const cv::Mat src = image(4);
        const cv::Mat points = wildPoints(size(), 2, src.rows);
        const FilterPair pair = warpFilters.at(upTo(1));
        const reference::Border border = allBorders().at(1 + upTo(4));
        const auto storage =
            upTo(1) == 0 ? xcuda::TextureOptions::Storage::Copy : xcuda::TextureOptions::Storage::Bound;
        const xcuda::Texture2D texture(Placed(src, place_).array(), {storage, pair.flags, border.mode, border.value});
        return matches(
            result(points, points.size(), CV_32FC(src.channels()), [&](auto& a, auto& b) { texture.sample(a, b); }),
            reference::sample(src, reference::toDoubles(points), pair.filter, border));
    }

    Result warp3D()
    {
        const auto [flags, filter] = oneOf(volumeFilters);
        const cv::Mat src = volumeFor(filter, size3D(), oneOf(voxelDepths));
        const cv::Vec3i to{side(24), side(20), side(filter == VolumeFilter::Spline ? 2 : 20)};
        const VolumeBorder border = oneOf(volumeBorders());
        if (upTo(2) == 0) {
            const cv::Mat map = wildPoints({to[0], to[1] * to[2]}, 3, 4);
            return matches(runOnTensors(place_, src, shapeOf(to), src.type(),
                                        remapping3D(place_, shaped(map, shapeOf(to)), flags, border)),
                           reference::sampleVolume(src, reference::toDoubles(map), filter, border));
        }
        cv::Matx34d matrix;
        for (double& value : matrix.val)
            value = upTo(99) == 0 ? std::nan("") : sixteenths(upTo(19) == 0 ? 40 : 1);
        return matches(runOnTensors(place_, src, shapeOf(to), src.type(), warping3D(matrix, to, flags, border)),
                       reference::sampleVolume(src, reference::positionsOf(matrix, to), filter, border));
    }

    Result resize3D()
    {
        const cv::Vec3i from = size3D();
        const cv::Vec3i to = size3D();
        const cv::Mat src = noiseOf(shapeOf(from), oneOf(voxelDepths), seed_);
        const FilterPair pair = resizeFilters.at(oneOf(std::array{2, 6, 7, 8}));
        return matches(runOnTensors(place_, src, shapeOf(to), src.type(), resizing3D(to, pair.flags)),
                       pair.flags != cv::INTER_LINEAR
                           ? reference::resizeVolume(src, to, pair.filter)
                           : reference::sampleVolume(src, reference::positionsOf(reference::resizeMatrix(from, to), to),
                                                     VolumeFilter::Linear, {cv::Vec3i::all(cv::BORDER_REPLICATE)}));
    }

    Result blob()
    {
        BlobParams params{{0.5, 2, 0.1, 1},
                          size(),
                          {3, 100, -7, 0},
                          upTo(1) == 0,
                          oneOf(std::array{CV_32F, CV_16F, CV_8U}),
                          xcuda::BlobLayout(upTo(1)),
                          xcuda::ImagePaddingMode(upTo(2)),
                          {1, 2, 3, 4}};
        std::vector<cv::Mat> images(1 + upTo(2));
        const int channels = 1 + upTo(4);
        for (cv::Mat& each : images)
            each = noise({3 + side(), 3 + side()}, CV_8UC(channels), seed_);
        return matchesSteps(place_, images, params, openCvResize);
    }

    /// The lines end in silence and the window in zero, so that no result hangs on which side of an edge a time falls.
    Result echo()
    {
        const int elements = 2 + side(20);
        const int frames = side(20);
        Scan scan(elements, 20e6 / 3, {{1 + side(12), 1 + side(12)}, -0.3e-3, 0.3e-3, 8e-3, 11e-3});
        for (int i = upTo(2); i >= 0; --i)
            upTo(1) == 0 ? scan.plane(sixteenths(1) / 4) : scan.source({sixteenths(2) / 1000, 0, 0});
        scan.params.fNumber = scan.params.taper = upTo(1);
        const int type = oneOf(std::array{CV_16SC1, CV_16SC2, CV_32FC1, CV_32FC2});
        const cv::Mat recording = noiseOf({frames, int(scan.arrivals.size()), elements, 30 + upTo(20)}, type, seed_);
        const cv::Mat lines = stacked(recording);
        lines.col(0) = lines.col(lines.cols - 2) = cv::Scalar();
        const double decibels =
            reference::decibelsFrom(scan.beamformed(place_, recording, frames), scan.expected(recording));
        return Result(decibels > floatDecibels) << decibels << " dB";
    }

    double notFinite() { return oneOf(std::array<double, 3>{std::nan(""), HUGE_VAL, -HUGE_VAL}); }
    int noSide() { return oneOf(std::array{-1 - upTo(99), (1 << 24) + 1 + upTo(99), INT_MAX, INT_MIN}); }
    int noFlag() { return oneOf(std::array{-2 - upTo(99), 7, 1 << (14 + upTo(16))}); }

    Result wrongImageCall()
    {
        const cv::Mat src = image();
        const double a = sixteenths(2);
        const double b = sixteenths(2);
        const Operation wrong = oneOf(std::vector<Operation>{
            scaling(notFinite(), 0.0), scaling(1.0, 0.0, CV_64F), resizing({noSide(), side()}, cv::INTER_LINEAR),
            resizing({}, cv::INTER_LINEAR, {notFinite(), 1}), resizing(size(), noFlag()),
            warping(cv::Matx23d(a, b, 5, 2 * a, 2 * b, 1), size(), cv::INTER_LINEAR),
            warping(cv::Matx33d::eye() * notFinite(), size(), cv::INTER_CUBIC),
            warping(shift(1), size(), cv::INTER_LINEAR, {noFlag(), {}}),
            remapping(noise(size(), CV_16SC2), cv::INTER_LINEAR),
            [&](auto& from, auto& to) {
                xcuda::LUT(from, noise({side(), 1}, CV_8U), to);
            },
            [&](auto& from, auto& to) { xcuda::gammaCorrect(from, to, -std::abs(a)); },
            [&](auto& from, auto& to) { xcuda::windowLevel(from, to, notFinite(), 9); },
            [&](auto& from, auto& to) { xcuda::autoLevels(from, to, 60, upTo(59)); },
            [&](auto& from, auto& to) { xcuda::rotate(from, to, size(), notFinite()); },
            [&](auto& from, auto& to) {
                xcuda::scanConvert(from, to, {0, notFinite(), 0, 1}, {size(), 0, 1, 0, 1});
            }});
        Result rejected = testing::AssertionFailure();
        const cv::Size to = size();
        const cv::Mat after = runAt(place_, src, to, src.type(), [&](auto& from, auto& onto) {
            rejected = rejects([&] { wrong(from, onto); }, "; it must be ");
        });
        return rejected ? sameBytes(after, filled(to, src.type(), untouched)) : rejected;
    }

    Result wrongTensorCall()
    {
        const cv::Vec3i to = size3D();
        const cv::Mat src = noiseOf(shapeOf(size3D()), CV_16S, seed_);
        BlobParams params;
        params.size = {side(), noSide()};
        const TensorOperation wrong = oneOf(std::vector<TensorOperation>{
            resizing3D({side(), noSide(), side()}, cv::INTER_LINEAR),
            resizing3D(to + cv::Vec3i(0, 0, 1), cv::INTER_LINEAR), resizing3D(to, noFlag()),
            warping3D(oblique, to, cv::INTER_LINEAR, {{0, noFlag(), 0}, 0}),
            remapping3D(place_, src, cv::INTER_LINEAR, {}),
            [&](auto& from, auto& onto) {
                xcuda::warpAffine3D(from, onto, oblique * (upTo(1) == 0 ? 0 : notFinite()), to);
            },
            [&](auto& from, auto& onto) {
                xcuda::demodulate(from, onto, {notFinite(), 0, 5e6});
            },
            [&](auto& from, auto& onto) { xcuda::envelope(from, onto); },
            [&](auto& from, auto& onto) { xcuda::logCompress(from, onto); },
            [&](auto& from, auto& onto) {
                xcuda::DelayAndSum(Scan(99, 20e6, {size(), 0, 1, 0, 1}).plane(0).params).apply(from, onto);
            },
            [&](auto& /*from*/, auto& onto) { xcuda::blobFromImages(Placed(image(), place_).array(), onto, params); }});
        Result rejected = testing::AssertionFailure();
        const cv::Mat after = runOnTensors(place_, src, shapeOf(to), CV_16S, [&](auto& from, auto& onto) {
            rejected = rejects([&] { wrong(from, onto); }, "; it must be ");
        });
        return rejected ? sameBytes(after, filled(after.size(), CV_16S, untouched)) : rejected;
    }

    Place place_;
    int seed_;
    cv::RNG random_;
};

TEST_P(Random, CallsGiveTheReferencesResultOrAClearException)
{
    const int count = soaking() ? 50000 : 600;
    const int first = GetParam().roi ? count : 0;
    onEightThreads([&, place = GetParam()](int thread) {
        for (int i = count / 8 * thread; i < count / 8 * (thread + 1); ++i)
            EXPECT_TRUE(Trial(place, first + i).run());
    });
}

} // namespace
} // namespace test
