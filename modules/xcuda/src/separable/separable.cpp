#include "separable/separable.hpp"
#include "separable/banded_images.hpp"
#include "separable/plan.hpp"
#include "separable/tap_job.hpp"

namespace cv::xcuda::core {
namespace {

/// Items that one launch can take together.
struct Group {
    ResizeMethod method;
    Summation summation;
    ItemGroup items{};

    bool isLike(const Group& other) const
    {
        return method.filter.rule == other.method.filter.rule && summation == other.summation &&
               method.box.area == other.method.box.area && method.box.bias == other.method.box.bias;
    }
};

/// The CPU's rules choose an arithmetic by an item's sizes. That may also adjust its axes.
std::vector<Group> groupsOf(const Batch& src, std::vector<ResizeAxes>& axes, Filter filter,
                            const std::vector<bool>& done)
{
    const bool alike = axes.size() == 1;
    const bool oneGroup = alike && done.empty();
    const ResizeAxes first = axes[0];
    std::vector<Group> groups;
    for (int item = 0; item < (oneGroup ? 1 : src.count()); ++item) {
        if (!done.empty() && done[item])
            continue;
        const auto method = ResizeMethod::of(alike ? first : axes[item], src.type(), filter);
        axes[alike ? 0 : item] = method;
        const Group own{method, summationFor(method, src.depth())};
        const auto like =
            std::find_if(groups.begin(), groups.end(), [&](const Group& group) { return group.isLike(own); });
        Group& group = like != groups.end() ? *like : groups.emplace_back(own);
        if (!oneGroup)
            group.items.push_back(item);
    }
    if (groups.size() == 1 && int(groups[0].items.size()) == src.count())
        groups[0].items.clear();
    return groups;
}

} // namespace

void runResize(Execution& on, const ResizeJob& job, const ResizeMethod& method)
{
    if (method.hasFixedTaps() &&
        !(on.onGpu() && takesBands(ResizeWork::of(job, storesPlainly(job.dst.finishes)), method.filter, on.device())))
        on.run(TapJob{job, method.filter});
    else if (OrderedBoxJob::isNeeded(method.box, job.src.depth()))
        on.run(OrderedBoxJob{job, method.box});
    else
        runBoxesOrBands(on, BandedImages::of(on, job, method), bandedWorkOf(job, method));
}

void resizeItems(Execution& on, const Batch& src, const Results& dst, std::vector<ResizeAxes> axes, Filter filter,
                 const std::vector<bool>& done)
{
    const std::vector<Group> groups = groupsOf(src, axes, filter, done);
    const PerItem<ResizeAxes> itemAxes = on.perItem(axes);
    for (const Group& group : groups)
        runResize(on, {src, dst, axes, itemAxes, group.items}, group.method);
}

} // namespace cv::xcuda::core
