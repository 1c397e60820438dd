// Random calls on images.

#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/trial.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(RandomImages);

class ImageTrial : public Trial {
public:
    using Trial::Trial;

    static auto kinds()
    {
        return std::array{&ImageTrial::tone,  &ImageTrial::curve,   &ImageTrial::resize, &ImageTrial::resize,
                          &ImageTrial::warp,  &ImageTrial::warp,    &ImageTrial::rotate, &ImageTrial::maps,
                          &ImageTrial::remap, &ImageTrial::texture, &ImageTrial::texture};
    }

private:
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

    Result curve()
    {
        const cv::Mat src = image();
        const int kind = upTo(3);
        const int depth = kind == 0 ? CV_8U : oneOf(arithmeticDepths);
        const double white = reference::fullScale(src.depth());
        const auto gives = [&](const Operation& operation, const std::function<double(double)>& fraction) {
            return matches(result(src, src.size(), CV_MAKETYPE(depth, src.channels()), operation),
                           reference::onColours(src, depth, [&](double v) {
                               return fraction(v / white) * reference::fullScale(depth);
                           }));
        };
        const auto odd = [](const auto& curve) {
            return [=](double x) { return std::copysign(curve(std::abs(x)), x); };
        };
        const double number = (1 + upTo(47)) / 16.0;
        switch (kind) {
        case 0:
            return gives(
                [&](auto& a, auto& b) {
                    xcuda::windowLevel(a, b, white / 4, white * number, xcuda::WindowFunction::LinearExact);
                },
                [&](double x) { return (x - 0.25) / number + 0.5; });
        case 1: return gives([&](auto& a, auto& b) { xcuda::srgbToLinear(a, b, depth); }, odd(reference::srgbToLinear));
        case 2: return gives([&](auto& a, auto& b) { xcuda::linearToSrgb(a, b, depth); }, odd(reference::linearToSrgb));
        default:
            return gives([&](auto& a, auto& b) { xcuda::gammaCorrect(a, b, number, depth); },
                         odd([=](double x) { return std::pow(x, number); }));
        }
    }

    int wholeShrink(int length)
    {
        int ratio = 1 + upTo(7);
        while (length % ratio != 0)
            --ratio;
        return length / ratio;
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
        const cv::Size to = upTo(4) == 0 ? cv::Size(wholeShrink(src.cols), wholeShrink(src.rows)) : size();
        return matches(result(src, to, src.type(), resizing(to, pair.flags)), reference::resize(src, to, pair.filter),
                       resizeLevels(src.depth(), pair.flags));
    }

    cv::Matx33d tameMatrix()
    {
        return {sixteenths(2), sixteenths(2), sixteenths(40), sixteenths(2), sixteenths(2), sixteenths(40), 0, 0, 1};
    }

    /// The inverse matrix may be singular, vast or not finite.
    Result warp()
    {
        const cv::Mat src = image();
        const cv::Size to{side(), side(30)};
        cv::Matx33d matrix = tameMatrix();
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

    Result rotate()
    {
        const cv::Mat src = image();
        const cv::Size to{side(), side(30)};
        const double degrees = between(-400, 400);
        const cv::Point2d by{between(-9, 9), between(-9, 9)};
        const FilterPair pair = oneOf(warpFilters);
        const cv::Matx33d forward = cv::Matx33d(1, 0, by.x, 0, 1, by.y, 0, 0, 1) * turn({1, 1}, degrees);
        return matches(result(src, to, src.type(),
                              [&](auto& a, auto& b) { xcuda::rotate(a, b, to, degrees, by.x, by.y, pair.flags); }),
                       reference::sample(src, reference::positionsOf(forward.inv(), to), pair.filter, {}, matrixSlack));
    }

    Result maps()
    {
        const cv::Matx33d matrix = tameMatrix();
        const cv::Size to = size();
        Placed xs(filled(to, CV_32F, untouched), place_);
        Placed ys(filled(to, CV_32F, untouched), place_);
        if (upTo(1) == 0)
            xcuda::buildWarpAffineMaps(affinePart(matrix), true, to, xs.array(), ys.array());
        else
            xcuda::buildWarpPerspectiveMaps(matrix * 2, true, to, xs.array(), ys.array());
        cv::Mat both;
        cv::merge(std::vector{xs.read(), ys.read()}, both);
        return within(reference::toDoubles(both), reference::positionsOf(matrix, to), 0);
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
        const reference::Border border = allBorders().at(1 + upTo(5));
        const auto storage =
            upTo(1) == 0 ? xcuda::TextureOptions::Storage::Copy : xcuda::TextureOptions::Storage::Bound;
        const xcuda::Texture2D texture(Placed(src, place_).array(), {storage, pair.flags, border.mode, border.value});
        const cv::Matx33d matrix = tameMatrix();
        const int inverse = xcuda::FROM_TEXTURE | cv::WARP_INVERSE_MAP;
        const int kind = upTo(3);
        const Operation operation = std::vector<Operation>{
            [&](auto& a, auto& b) { texture.sample(a, b); },
            [&](auto& a, auto& b) { xcuda::remap(texture, b, a, cv::noArray()); },
            [&](auto& a, auto& b) { xcuda::warpAffine(texture, b, affinePart(matrix), a.size(), inverse); },
            [&](auto& a, auto& b) {
                xcuda::warpPerspective(texture, b, matrix, a.size(), inverse);
            }}.at(kind);
        const cv::Mat positions =
            kind < 2 ? reference::toDoubles(points) : reference::positionsOf(matrix, points.size());
        return matches(result(points, points.size(), kind == 0 ? CV_32FC(src.channels()) : src.type(), operation),
                       reference::sample(src, positions, pair.filter, border));
    }
};

TEST_P(RandomImages, GiveTheReferencesResult)
{
    withEveryKernel(GetParam().onGpu, [] { runTrials<ImageTrial>(GetParam(), 440, 24000); });
}

} // namespace
} // namespace test
