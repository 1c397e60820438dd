#include "resize/resize.hpp"
#include "gather/gather_job.hpp"
#include "runtime/results.hpp"
#include "separable/separable.hpp"

namespace cv::xcuda::core {

namespace {

ResizeAxis axisByFactor(int size, double factor, const char* name)
{
    const double scaled = std::nearbyint(size * factor);
    if (!(scaled >= 1 && scaled <= maxSide))
        reject(name, toText(factor),
               formatted("a factor that takes %d pixels to between 1 and %d, as dsize is empty", size, maxSide));
    return ResizeAxis::byFactor(size, static_cast<int>(scaled), factor);
}

/// A call's items, once they are allocated.
struct Items {
    std::vector<ResizeAxes> axes; ///< One for all, or one for each.
    Results dst;
    Batch src;

    template <class AxesOf>
    Items(Execution& on, const Images& sources, ImageResults& results, const AxesOf& axesOf)
        : axes(sources.distinctSizes())
    {
        for (size_t item = 0; item < axes.size(); ++item)
            axes[item] = axesOf(sources[int(item)].size);
        dst = allocateResults(on, results, sources.reshaped(sources.type(), [&](int item) {
            return Size{axes[item].x.dstSize, axes[item].y.dstSize};
        }));
        src = on.batch(on.copyIfOverlapping(sources, dst));
    }
};

/// Queues the items that the texture unit can filter, and marks them.
std::vector<bool> resizeByTextureUnit(Execution& on, const Items& items, Filter filter)
{
    std::vector<Homography<double>> matrices;
    for (const auto& [x, y] : items.axes)
        matrices.push_back({{x.ratio, 0, x.centre(0)}, {0, y.ratio, y.centre(0)}, {0, 0, 1}});
    std::vector<bool> done(items.src.count());
    ItemGroup group;
    for (int item = 0; item < items.src.count(); ++item) {
        done[item] = items.src[item].size != items.dst[item].size && takesTextureUnit(items.src, items.dst, item);
        if (done[item])
            group.push_back(item);
    }
    const Sampling<2> sampling{filter, parseBorders<2>(onAllAxes(border::replicate), "the border"), {}};
    if (!group.empty())
        on.run(GatherJob{items.src, items.dst, sampling, positionsFrom(on, matrices, items.dst), group});
    return done;
}

template <class AxesOf>
void resizeAlong(Execution& on, const Images& src, ImageResults& dst, int interpolation, const AxesOf& axesOf)
{
    const Filter filter = parseResizeFilter("interpolation", interpolation, use::resize, src.type());
    if (!filter.isNearest())
        requireArithmeticDepth(src.depth(), "src's depth");
    Items items(on, src, dst, axesOf);
    if (src.count() == 1 && items.axes[0].x.keepsSize() && items.axes[0].y.keepsSize() && !dst.conversion)
        return on.copy(items.src[0], items.dst[0]);

    const std::vector<bool> done =
        filter.hardware && on.onGpu() ? resizeByTextureUnit(on, items, filter) : std::vector<bool>();
    resizeItems(on, items.src, items.dst, std::move(items.axes), filter, done);
}

void pyramidStep(Execution& on, const Images& src, ImageResults& dst, Rule rule)
{
    requireArithmeticDepth(src.depth(), "src's depth");
    const auto axis = [&](int size) {
        return rule == Rule::PyramidUp ? ResizeAxis::byFactor(size, 2 * size, 2)
                                       : ResizeAxis::byFactor(size, (size + 1) / 2, 0.5);
    };
    const Items items(on, src, dst, [&](Size size) { return ResizeAxes{axis(size.width), axis(size.height)}; });
    runResize(on, {items.src, items.dst, items.axes, on.perItem(items.axes), {}},
              {items.axes[0], Filter::of(rule), {}});
}

} // namespace

void resize(Execution& on, const Images& src, ImageResults& dst, Size dsize, double fx, double fy, int interpolation)
{
    const bool byFactors = dsize == Size();
    if (!byFactors)
        requireSize(dsize, src.channels(), "dsize");
    resizeAlong(on, src, dst, interpolation, [&](Size size) {
        return byFactors ? ResizeAxes{axisByFactor(size.width, fx, "fx"), axisByFactor(size.height, fy, "fy")}
                         : ResizeAxes{ResizeAxis::bySize(size.width, dsize.width),
                                      ResizeAxis::bySize(size.height, dsize.height)};
    });
}

void resizeBox(Execution& on, const Images& src, ImageResults& dst, Size dsize, const Array<double, 4>& box,
               int interpolation)
{
    requireSize(dsize, src.channels(), "dsize");
    resizeAlong(on, src, dst, interpolation, [&](Size size) {
        const auto axis = [&](int from, int to, double start, double length) {
            // Past these, a conversion to float would be undefined.
            const bool isSane = std::fabs(start) <= maxSide && std::fabs(length) <= maxSide;
            if (!isSane || start < 0 || float(start + length) > float(from) || !(float(start) < float(start + length)))
                reject("box", formatted("%gx%g at (%g, %g)", box[2], box[3], box[0], box[1]),
                       "a part of the image, which is " + toText(size));
            return ResizeAxis::byBox(from, to, float(start), float(start + length));
        };
        return ResizeAxes{axis(size.width, dsize.width, box[0], box[2]),
                          axis(size.height, dsize.height, box[1], box[3])};
    });
}

void pyrDown(Execution& on, const Images& src, ImageResults& dst)
{
    pyramidStep(on, src, dst, Rule::PyramidDown);
}

void pyrUp(Execution& on, const Images& src, ImageResults& dst)
{
    pyramidStep(on, src, dst, Rule::PyramidUp);
}

} // namespace cv::xcuda::core
