#include "tone/selection.hpp"

namespace cv::xcuda::core {

namespace {

template <class T>
void select(const SelectionJob& job, const ImageView<const T>& src, Selection& selection)
{
    selection = {};
    for (int pass = 0; pass < int(sizeof(T)); ++pass) {
        for (int y = 0; y < src.height; ++y)
            for (int x = 0; x < src.width; ++x)
                for (RankSearch& search : selection.searches)
                    if (const int bin = RankSearch::binOf(src(x, y), search.prefix, pass);
                        bin >= 0 && SelectionJob::isRanked(x, hasAlpha(job.src.type())))
                        ++search.counts[bin];
        SelectionJob::pick<T>(selection, 0, pass, job.lowPercent);
        SelectionJob::pick<T>(selection, 1, pass, job.highPercent);
    }
}

} // namespace

void runOnCpu(const SelectionJob& job, Execution& /*on*/)
{
    visitDepth(job.src.depth(), [&](auto element) {
        for (int item = 0; item < job.src.count(); ++item)
            select(job, job.src.view<const decltype(element)>().forItem(item), job.selections[item]);
    });
}

} // namespace cv::xcuda::core
