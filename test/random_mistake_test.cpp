// Random calls with one wrong argument.

#include "support/blobs.hpp"
#include "support/operations.hpp"
#include "support/scans.hpp"
#include "support/trial.hpp"
#include "support/volumes.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(RandomMistakes);

class MistakeTrial : public Trial {
public:
    using Trial::Trial;

    static auto kinds() { return std::array{&MistakeTrial::onImages, &MistakeTrial::onTensors}; }

private:
    double notFinite() { return oneOf(std::array<double, 3>{std::nan(""), HUGE_VAL, -HUGE_VAL}); }
    int tooLong() { return oneOf(std::array{(1 << 24) + 1 + upTo(99), INT_MAX}); }
    int noSide() { return oneOf(std::array{-1 - upTo(99), tooLong(), INT_MIN}); }
    int noFlag() { return oneOf(std::array{-1 - upTo(99), 7, 1 << (19 + upTo(11))}); }

    template <class Enum>
    Enum noneOf()
    {
        return Enum(oneOf(std::array{-1 - upTo(99), 5 + upTo(99)}));
    }

    /// A call, and the argument that it must be refused for.
    template <class Call>
    using Mistakes = std::vector<std::pair<std::string, Call>>;

    Result onImages()
    {
        const cv::Mat src = noise({1 + side(), 1 + side()}, type(5), seed_);
        const double a = sixteenths(2);
        const double b = sixteenths(2);
        const auto wrong = oneOf(Mistakes<Operation>{
            {"gain", scaling(notFinite(), 0.0)},
            {"ddepth", scaling(1.0, 0.0, CV_64F)},
            {"dsize", resizing({tooLong(), side()}, cv::INTER_LINEAR)},
            {"fx", resizing({}, cv::INTER_LINEAR, {notFinite(), 1})},
            {"interpolation", resizing(size(), noFlag())},
            {"M", warping(cv::Matx23d(a, b, 5, 2 * a, 2 * b, 1), size(), cv::INTER_LINEAR)},
            {"M", warping(cv::Matx33d::eye() * notFinite(), size(), cv::INTER_CUBIC)},
            {"borderMode", warping(shift(1), size(), cv::INTER_LINEAR, {noFlag(), {}})},
            {"xmap", remapping(noise(size(), CV_16SC2), cv::INTER_LINEAR)},
            {src.depth() == CV_32F ? "src's depth" : "table", [&](auto& from, auto& to) { xcuda::LUT(from, noise({side(), 1}, CV_8U), to); }},
            {"gamma", [&](auto& from, auto& to) { xcuda::gammaCorrect(from, to, -std::abs(a)); }},
            {"ddepth", [&](auto& from, auto& to) { xcuda::srgbToLinear(from, to, CV_32S); }},
            {"center", [&](auto& from, auto& to) { xcuda::windowLevel(from, to, notFinite(), 9); }},
            {"function", [&](auto& from, auto& to) { xcuda::windowLevel(from, to, 0, 9, noneOf<xcuda::WindowFunction>()); }},
            {"highPercent", [&](auto& from, auto& to) { xcuda::autoLevels(from, to, 60, upTo(59)); }},
            {"angle", [&](auto& from, auto& to) { xcuda::rotate(from, to, size(), notFinite()); }},
            {"interpolation", [&](auto& from, auto& to) { xcuda::rotate(from, to, size(), 0, 0, 0, noFlag()); }},
            {"dsize", [&](auto& /*from*/, auto& to) { xcuda::buildWarpAffineMaps(shift(1), true, {noSide(), 1}, to, to); }},
            {"options.storage", [&](auto& from, auto& /*to*/) { xcuda::Texture2D(from, {noneOf<xcuda::TextureOptions::Storage>(), cv::INTER_LINEAR, 0, {}}); }},
            {"slice.projection", [&](auto& /*from*/, auto& to) {
                xcuda::Slice slice;
                slice.size = size();
                slice.projection = noneOf<xcuda::Projection>();
                xcuda::reslice(PlacedTensor({2, 2, 2}, CV_8U, place_).tensor(), to, slice);
            }},
            {"angles", [&](auto& from, auto& to) { xcuda::scanConvert(from, to, {0, notFinite(), 0, 1}, {size(), 0, 1, 0, 1}); }}});
        Result rejected = testing::AssertionFailure();
        const cv::Size to = size();
        const cv::Mat after = runAt(place_, src, to, src.type(), [&](auto& from, auto& onto) {
            rejected = rejects([&] { wrong.second(from, onto); }, wrong.first + " is ");
        });
        return rejected ? sameBytes(after, filled(to, src.type(), untouched)) : rejected;
    }

    TensorOperation blobWith(const std::function<void(BlobParams&)>& change)
    {
        return [=](auto& /*from*/, auto& onto) {
            BlobParams params;
            change(params);
            xcuda::blobFromImages(Placed(image(), place_).array(), onto, params);
        };
    }

    Result onTensors()
    {
        const cv::Vec3i to = size3D();
        const cv::Mat src = noiseOf(shapeOf(size3D()), CV_16S, seed_);
        xcuda::DelayAndSum::Params beams = Scan(99, 20e6, {size(), 0, 1, 0, 1}).plane(0).params;
        const auto wrong = oneOf(Mistakes<TensorOperation>{
            {"dsize", resizing3D({side(), noSide(), side()}, cv::INTER_LINEAR)},
            {"dst", resizing3D(to + cv::Vec3i(0, 0, 1), cv::INTER_LINEAR)},
            {"interpolation", resizing3D(to, noFlag())},
            {"borderMode", warping3D(oblique, to, cv::INTER_LINEAR, {{0, noFlag(), 0}, 0})},
            {"map", remapping3D(place_, src, cv::INTER_LINEAR, {})},
            {"M", [&](auto& from, auto& onto) { xcuda::warpAffine3D(from, onto, oblique * (upTo(1) == 0 ? 0 : notFinite()), to); }},
            {"points", [&](auto& from, auto& onto) { xcuda::Texture3D(from).sample(from, onto); }},
            {"options.storage", [&](auto& from, auto& /*onto*/) { xcuda::Texture3D(from, {noneOf<xcuda::TextureOptions::Storage>()}); }},
            {"samplingRate", [&](auto& from, auto& onto) { xcuda::demodulate(from, onto, {notFinite(), 0, 5e6}); }},
            {"timing.layout", [&](auto& from, auto& onto) { xcuda::demodulate(from, onto, {20e6, 0, 5e6, noneOf<xcuda::EchoLayout>()}); }},
            {"iq", [&](auto& from, auto& onto) { xcuda::envelope(from, onto); }},
            {"src", [&](auto& from, auto& onto) { xcuda::logCompress(from, onto); }},
            {"recording", [&](auto& from, auto& onto) { xcuda::DelayAndSum(beams).apply(from, onto); }},
            {"storage", [&](auto& from, auto& onto) {
                beams.storage = noneOf<xcuda::DelayAndSum::Storage>();
                xcuda::DelayAndSum(beams).apply(from, onto);
            }},
            {"params.size", blobWith([&](BlobParams& p) { p.size = {side(), noSide()}; })},
            {"params.datalayout", blobWith([&](BlobParams& p) { p.datalayout = noneOf<xcuda::BlobLayout>(); })},
            {"params.paddingmode", blobWith([&](BlobParams& p) { p.paddingmode = noneOf<xcuda::ImagePaddingMode>(); })},
            {"params.sizeRounding", blobWith([&](BlobParams& p) { p.sizeRounding = noneOf<xcuda::SizeRounding>(); })},
            {"params.anchor", blobWith([&](BlobParams& p) { p.anchor = noneOf<xcuda::Anchor>(); })},
            {"params.colorFormat", blobWith([&](BlobParams& p) { p.colorFormat = noneOf<xcuda::ColorFormat>(); })},
            {"format", [&](auto& /*from*/, auto& onto) {
                xcuda::blobFromBoxes(Placed(image(), place_).array(), std::vector<cv::Rect>(1), onto, {}, noneOf<xcuda::BoxFormat>());
            }},
            {"matrices", [&](auto& /*from*/, auto& onto) { xcuda::blobFromWarps(Placed(image(), place_).array(), cv::Matx22d::eye(), onto, {}); }}});
        Result rejected = testing::AssertionFailure();
        const cv::Mat after = runOnTensors(place_, src, shapeOf(to), CV_16S, [&](auto& from, auto& onto) {
            rejected = rejects([&] { wrong.second(from, onto); }, wrong.first + " is ");
        });
        return rejected ? sameBytes(after, filled(after.size(), CV_16S, untouched)) : rejected;
    }
};

TEST_P(RandomMistakes, AreRefusedByNameAndLeaveTheResult)
{
    runTrials<MistakeTrial>(GetParam(), 400, 8000);
}

} // namespace
} // namespace test
