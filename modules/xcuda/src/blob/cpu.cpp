#include "blob/warped_item.hpp"
#include "runtime/each_point.hpp"
#include "separable/banded_cpu.hpp"
#include "separable/direct_item.hpp"

namespace cv::xcuda::core {
namespace {

/// Some channels of one item.
template <class Source>
class SomeChannels {
    using Value = typename Source::Value;

public:
    SomeChannels(const BlobJob& job, int item, int firstChannel)
        : job_(job), item_(item), firstChannel_(firstChannel), source_(job.sourceAs<Source>(item, firstChannel)),
          outside_(job.outsideAs<Value>(firstChannel))
    {
    }

    void warp(Range rows) const
    {
        for (int y = rows.begin; y < rows.end; ++y) {
            for (int left = 0; left < job_.target.width; left += patchSide) {
                const WarpedItem patch = WarpedItem::of(job_, item_, left, y);
                for (int x = left; x < std::min(left + patchSide, job_.target.width); ++x)
                    store(x, y, patch.pixel(source_, outside_, x, y));
            }
        }
    }

    template <class Item>
    void resize(const Item& item, Range rows) const
    {
        const Area placed = item.resize.placed;
        const Range columns = Range{placed.x, placed.x + placed.width}.within({0, job_.target.width});
        std::vector<typename Item::ColumnTaps> across(columns.size());
        for (int x = columns.begin; x < columns.end; ++x)
            across[x - columns.begin] = item.column(x);
        for (int y = rows.begin; y < rows.end; ++y) {
            const bool isResized = Range{placed.y, placed.y + placed.height}.contains(y);
            const auto down = isResized ? item.row(y) : typename Item::RowTaps{};
            for (int x = 0; x < job_.target.width; ++x)
                store(x, y,
                      isResized && columns.contains(x) ? Item::pixel(source_, across[x - columns.begin], down, outside_)
                                                       : outside_);
        }
    }

private:
    void store(int x, int y, const Value& pixel) const
    {
        job_.target(job_.target.channels<Value::channels>(item_, firstChannel_, x), y, pixel);
    }

    const BlobJob& job_;
    int item_, firstChannel_;
    Source source_;
    Value outside_;
};

} // namespace

void runOnCpu(const BlobJob& job, Execution& on)
{
    constexpr int rowsAtOnce = 32;
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        using Value = typename Source::Value;
        forEachRow(on, {{1, ceilDiv(job.target.height, rowsAtOnce), job.count}}, [&](int part, int item) {
            const Range rows = Range{0, job.target.height}.part(part * rowsAtOnce, rowsAtOnce);
            for (int channel = 0; channel < job.type.channels; channel += Value::channels) {
                const SomeChannels<Source> own(job, item, channel);
                if (job.kind == BlobItems::Warps)
                    own.warp(rows);
                else if (const ItemResize resize = job.resize(item); !job.isBanded(resize))
                    visitDirectItem<typename Value::Channel>(resize,
                                                             [&](const auto& direct) { own.resize(direct, rows); });
            }
        });
    });
}

void runOnCpu(const BandedJob<BlobJob>& job, Execution& on)
{
    runBandedOnCpu(on, job.items, job.work);
}

} // namespace cv::xcuda::core
