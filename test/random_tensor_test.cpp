// Random calls on volumes, blobs and echoes.

#include "support/blobs.hpp"
#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/scans.hpp"
#include "support/trial.hpp"
#include "support/volumes.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(RandomTensors);

class BlobTrial : public Trial {
public:
    using Trial::Trial;

    static auto kinds() { return std::array{&BlobTrial::blobOfBoxes}; }

protected:
    BlobParams blobParams()
    {
        return {{0.5, 2, 0.1, 1},
                size(),
                {3, 100, -7, 0},
                upTo(1) == 0,
                oneOf(std::array{CV_32F, CV_16F, CV_8U}),
                oneOf(std::array{xcuda::DNN_LAYOUT_NCHW, xcuda::DNN_LAYOUT_NHWC}),
                xcuda::ImagePaddingMode(upTo(2)),
                {1, 2, 3, 4}};
    }

private:
    /// Boxes with any filter and type, of which some keep their size or shrink by whole ratios.
    Result blobOfBoxes()
    {
        BlobParams params = blobParams();
        const int channels = 1 + upTo(4);
        const int depth = upTo(1) == 0 ? CV_8U : oneOf(arithmeticDepths);
        const bool byAlpha = depth == CV_8U && channels % 2 == 0 && upTo(3) == 0;
        params.interpolation = oneOf(resizeFilters).flags | (byAlpha ? xcuda::INTER_ALPHA : 0);
        params.paddingmode = upTo(1) == 0 ? xcuda::DNN_PMODE_NULL : params.paddingmode;
        const cv::Mat frame = noise({100 + side(200), 100 + side(200)}, CV_MAKETYPE(depth, channels), seed_);
        const int margin = upTo(1) * 20;
        std::vector<cv::Rect> boxes(1 + upTo(2));
        std::vector<cv::Mat> items;
        bool areInside = true;
        for (cv::Rect& box : boxes) {
            const cv::Size own = upTo(1) == 0 ? params.size * (1 + upTo(3)) : cv::Size(3 + side(), 3 + side());
            box = {{upTo(40) - margin, upTo(40) - margin}, own};
            areInside &= (box & cv::Rect({}, frame.size())) == box;
            items.push_back(fitted(padded(frame, box.size(), -box.tl(), params), params, ownResize));
        }
        const PlacedTensor blob(blobShape(boxes.size(), channels, params), params.ddepth, place_);
        Placed numbers(cv::Mat(boxes, true).reshape(1, int(boxes.size())), place_);
        xcuda::blobFromBoxes(Placed(frame, place_).array(),
                             upTo(2) == 0 ? cv::_InputArray(numbers.array()) : cv::_InputArray(boxes), blob.tensor(),
                             params);
        const cv::Mat expected = normalised(items, params);
        if (frame.depth() == CV_8U || (areInside && params.interpolation != cv::INTER_AREA))
            return sameBytes(blob.read(), expected);
        // Pixels outside the frame, and large boxes of 16 bits, are summed in another order. The scale is up to 2.
        const double level = isInteger(frame.depth()) || params.ddepth == CV_8U ? 2 : 0.02;
        const cv::Mat truth = reference::toDoubles(expected);
        const cv::Mat excess = cv::abs(reference::toDoubles(blob.read()) - truth) -
                               cv::abs(truth) * (params.ddepth == CV_16F ? 1e-3 : 1e-6);
        return Result(cv::countNonZero(excess > level) == 0)
               << params.interpolation << " on " << cv::typeToString(frame.type());
    }
};

class TensorTrial : public BlobTrial {
public:
    using BlobTrial::BlobTrial;

    static auto kinds()
    {
        return std::array{&TensorTrial::warp3D,        &TensorTrial::warp3D,       &TensorTrial::texture3D,
                          &TensorTrial::resize3D,      &TensorTrial::blob,         &TensorTrial::blobFromOneFrame,
                          &TensorTrial::echo,          &TensorTrial::demodulation, &TensorTrial::envelope,
                          &TensorTrial::scanConversion};
    }

private:
    cv::Matx34d matrix3D()
    {
        cv::Matx34d matrix;
        for (double& value : matrix.val)
            value = upTo(99) == 0 ? std::nan("") : sixteenths(upTo(19) == 0 ? 40 : 1);
        return matrix;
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
        const cv::Matx34d matrix = matrix3D();
        return matches(runOnTensors(place_, src, shapeOf(to), src.type(), warping3D(matrix, to, flags, border)),
                       reference::sampleVolume(src, reference::positionsOf(matrix, to), filter, border));
    }

    /// Samples a texture, or slices it.
    Result texture3D()
    {
        const VolumeFilterPair pair = oneOf(volumeFilters);
        const cv::Mat src = volumeFor(pair.filter, size3D(), oneOf(arithmeticDepths));
        const VolumeBorder border = volumeBorders().at(1 + upTo(5));
        const xcuda::Texture3D texture(PlacedTensor(src, place_).tensor(),
                                       {{}, pair.flags, modesOf(border), border.value});
        const cv::Size to{side(24), side(20)};
        if (upTo(1) == 0) {
            const cv::Mat points = wildPoints(to, 3, 4);
            return matches(runOnTensors(place_, points, {to.height, to.width}, CV_32F,
                                        [&](auto& a, auto& b) { texture.sample(a, b); }),
                           reference::sampleVolume(src, reference::toDoubles(points), pair.filter, border));
        }
        const cv::Matx34d matrix = matrix3D().mul({1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1});
        xcuda::Slice slice;
        slice.size = to;
        slice.right = cv::Vec3d(matrix.col(0).val);
        slice.down = cv::Vec3d(matrix.col(1).val);
        slice.origin = matrix * cv::Vec4d(0, 0, 0, 1);
        Placed plane(filled(to, src.type(), untouched), place_);
        xcuda::reslice(texture, plane.array(), slice);
        return matches(plane.read(),
                       reference::sampleVolume(src, reference::positionsOf(matrix, {to.width, to.height, 1}),
                                               pair.filter, border));
    }

    Result resize3D()
    {
        const cv::Vec3i from = size3D();
        const cv::Vec3i to = size3D();
        const cv::Mat src = noiseOf(shapeOf(from), oneOf(voxelDepths), seed_);
        const FilterPair pair = resizeFilters.at(oneOf(std::array{2, 6, 7, 8, 9, 10}));
        return matches(runOnTensors(place_, src, shapeOf(to), src.type(), resizing3D(to, pair.flags)),
                       pair.flags != cv::INTER_LINEAR
                           ? reference::resizeVolume(src, to, pair.filter)
                           : reference::sampleVolume(src, reference::positionsOf(reference::resizeMatrix(from, to), to),
                                                     VolumeFilter::Linear, {cv::Vec3i::all(cv::BORDER_REPLICATE)}));
    }

    Result blob()
    {
        const BlobParams params = blobParams();
        std::vector<cv::Mat> images(1 + upTo(2));
        const int channels = 1 + upTo(4);
        for (cv::Mat& each : images)
            each = noise({3 + side(), 3 + side()}, CV_8UC(channels), seed_);
        return matchesSteps(place_, images, params, openCvResize);
    }

    /// A box that may leave the frame, or a warp.
    Result blobFromOneFrame()
    {
        const BlobParams params = blobParams();
        const cv::Mat frame = noise(size(), CV_8UC(1 + upTo(4)), seed_);
        const PlacedTensor blob(blobShape(1, frame.channels(), params), params.ddepth, place_);
        cv::Mat item;
        if (upTo(1) == 0) {
            const cv::Rect box{upTo(40) - 20, upTo(40) - 20, 3 + side(), 3 + side()};
            xcuda::blobFromBoxes(Placed(frame, place_).array(), std::vector{box}, blob.tensor(), params);
            item = fitted(padded(frame, box.size(), -box.tl(), params), params);
        } else {
            const cv::Matx23d matrix = affinePart(turn(frame.size(), between(0, 360), between(0.3, 3)));
            xcuda::blobFromWarps(Placed(frame, place_).array(), matrix, blob.tensor(), params);
            xcuda::warpAffine(frame, item, matrix, params.size, params.interpolation, cv::BORDER_CONSTANT,
                              params.borderValue);
        }
        return sameBytes(blob.read(), normalised({item}, params));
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

    Result demodulation()
    {
        const Scan scan = Scan(side(6), between(25e6, 45e6), {{1, 1}, 0, 0, 0, 0}).plane(0);
        const int samples = int(scan.params.timing.samplingRate * between(16e-6, 20e-6));
        const cv::Mat iq =
            reference::echoes(scan.acquisition(), {{between(-2e-3, 2e-3), 0, between(12e-3, 15e-3)}}, samples);
        cv::Mat rf;
        reference::modulate(iq, scan.acquisition()).convertTo(rf, CV_32F);
        const cv::Mat mixed = runOnTensors(place_, rf, {rf.rows, rf.cols}, CV_32FC2,
                                           [&](auto& a, auto& b) { xcuda::demodulate(a, b, scan.params.timing); });
        const double decibels = reference::decibelsFrom(mixed, iq);
        return Result(decibels > demodulationDecibels) << decibels << " dB";
    }

    Result envelope()
    {
        const cv::Mat iq = noise(size(), CV_32FC2, seed_);
        const Shape shape{iq.rows, iq.cols};
        cv::Mat_<double> values(iq.size());
        std::transform(iq.begin<cv::Vec2f>(), iq.end<cv::Vec2f>(), values.begin(),
                       [](const cv::Vec2d& echo) { return cv::norm(echo); });
        if (upTo(1) == 0)
            return matches(runOnTensors(place_, iq, shape, CV_32F, [](auto& a, auto& b) { xcuda::envelope(a, b); }),
                           {values, values, values});
        const double range = between(10, 90);
        const double peak = cv::norm(values, cv::NORM_INF);
        for (double& value : values)
            value = 255 * (1 + 20 * std::log10(value / peak) / range);
        return matches(
            runOnTensors(place_, iq, shape, CV_8U, [&](auto& a, auto& b) { xcuda::logCompress(a, b, range); }),
            {values, values, values});
    }

    Result scanConversion()
    {
        const cv::Mat src = noise({1 + side(), 1 + side()}, type(5), seed_);
        const xcuda::Sector sector{between(-1, -0.1),  between(0.1, 1),      between(0, 0.02),
                                   between(0.05, 0.1), between(-0.01, 0.01), between(-0.01, 0)};
        const xcuda::ImageGrid grid{{1 + side(), 1 + side()}, -0.05, 0.05, 0, 0.09};
        return matches(
            result(src, grid.size, src.type(), [&](auto& a, auto& b) { xcuda::scanConvert(a, b, sector, grid); }),
            reference::sample(src, positionsInSector(sector, src.size(), grid), reference::Filter::Linear,
                              {cv::BORDER_REPLICATE, {}}));
    }
};

TEST_P(RandomTensors, GiveTheReferencesResult)
{
    runTrials<TensorTrial>(GetParam(), 320, 18000);
}

TEST_P(RandomTensors, BlobsHaveThePixelsOfResize)
{
    withEveryKernel(GetParam().onGpu, [] { runTrials<BlobTrial>(GetParam(), 200, 8000); });
}

} // namespace
} // namespace test
