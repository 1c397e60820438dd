#include "resize/resize.hpp"
#include "gather/gather_job.hpp"
#include "runtime/results.hpp"
#include "separable/span_job.hpp"
#include "separable/tap_job.hpp"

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

/// Items that one launch can take together.
struct Group {
    ResizeMethod method;
    SpanSums sums;
    ItemGroup items{};

    bool isLike(const Group& other) const
    {
        return method.filter.rule == other.method.filter.rule && sums == other.sums &&
               method.box.area == other.method.box.area && method.box.bias == other.method.box.bias;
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

/// The CPU's rules choose an arithmetic by an item's sizes. That may also adjust its axes.
std::vector<Group> groupsOf(Items& items, Filter filter, const std::vector<bool>& done)
{
    const bool alike = items.axes.size() == 1;
    const bool oneGroup = alike && done.empty();
    const ResizeAxes first = items.axes[0];
    std::vector<Group> groups;
    for (int item = 0; item < (oneGroup ? 1 : items.src.count()); ++item) {
        if (!done.empty() && done[item])
            continue;
        const auto method = ResizeMethod::of(alike ? first : items.axes[item], items.src.type(), filter);
        items.axes[alike ? 0 : item] = method;
        const Group own{method, method.bySpans() ? sumsFor(method, items.src.depth()) : SpanSums{}};
        const auto like =
            std::find_if(groups.begin(), groups.end(), [&](const Group& group) { return group.isLike(own); });
        Group& group = like != groups.end() ? *like : groups.emplace_back(own);
        if (!oneGroup)
            group.items.push_back(item);
    }
    if (groups.size() == 1 && int(groups[0].items.size()) == items.src.count())
        groups[0].items.clear();
    return groups;
}

void pyramidStep(Execution& on, const Images& src, ImageResults& dst, Rule rule)
{
    requireArithmeticDepth(src.depth(), "src's depth");
    const auto axis = [&](int size) {
        return rule == Rule::PyramidUp ? ResizeAxis::byFactor(size, 2 * size, 2)
                                       : ResizeAxis::byFactor(size, (size + 1) / 2, 0.5);
    };
    const Items items(on, src, dst, [&](Size size) { return ResizeAxes{axis(size.width), axis(size.height)}; });
    on.run(TapJob{{items.src, items.dst, items.axes, on.perItem(items.axes), {}}, {0, rule, false}});
}

} // namespace

void resize(Execution& on, const Images& src, ImageResults& dst, Size dsize, double fx, double fy, int interpolation)
{
    const Filter filter = parseFilter("interpolation", interpolation, use::resize);
    if (!filter.isNearest())
        requireArithmeticDepth(src.depth(), "src's depth");
    const bool byFactors = dsize == Size();
    if (!byFactors)
        requireSize(dsize, src.channels(), "dsize");

    Items items(on, src, dst, [&](Size size) {
        return byFactors ? ResizeAxes{axisByFactor(size.width, fx, "fx"), axisByFactor(size.height, fy, "fy")}
                         : ResizeAxes{ResizeAxis::bySize(size.width, dsize.width),
                                      ResizeAxis::bySize(size.height, dsize.height)};
    });
    if (src.count() == 1 && src[0].size == items.dst[0].size && !dst.conversion)
        return on.copy(items.src[0], items.dst[0]);

    const std::vector<Group> groups = groupsOf(
        items, filter, filter.hardware && on.onGpu() ? resizeByTextureUnit(on, items, filter) : std::vector<bool>());
    const PerItem<ResizeAxes> itemAxes = on.perItem(items.axes);
    for (const Group& group : groups) {
        const ResizeJob job{items.src, items.dst, items.axes, itemAxes, group.items};
        if (group.method.bySpans())
            on.run(SpanJob{job, group.method.spans(), group.sums});
        else
            on.run(TapJob{job, group.method.filter});
    }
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
