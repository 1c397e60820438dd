#include "cliffs.hpp"
#include "row.hpp"
#include "timing.hpp"

#include <opencv2/core/check.hpp>

#include <map>
#include <regex>

namespace perf {
namespace {

constexpr double mostOfPeer = 1.05;
constexpr double mostGrowth = 1.1;
constexpr int quickRuns = 3;
constexpr int closeRuns = 21; ///< For a case that seems to miss, whose quick figure is then dropped.

/// How images lie in memory: their rows' alignment, and the pixels before their first.
struct Layout {
    const char* name;
    size_t rowAlignment;
    int offset;
};

constexpr Layout pitched{"pitched", 512, 0};
constexpr Layout continuous{"continuous", 1, 0};
constexpr Layout roi{"ROI", 512, 1};

/// Memory that hands out one image after another, so that none is still in the cache when its place comes again.
class Arena {
public:
    Arena() : memory_(cv::cuda::createContinuous(stripes, stripeBytes, CV_8U))
    {
        // Half floats from 0 to 1 are finite noise in every type.
        cv::Mat noise(1, stripeBytes / 2, CV_32F);
        cv::randu(noise, 0, 1);
        noise.convertTo(noise, CV_16F);
        for (int y = 0; y < stripes; ++y)
            memory_.row(y).upload(cv::Mat(1, stripeBytes, CV_8U, noise.data));
    }

    GpuMat next(cv::Size size, int type, const Layout& layout)
    {
        const size_t lead = size_t(layout.offset) * CV_ELEM_SIZE(type);
        const size_t step = cv::alignSize(lead + size_t(size.width) * CV_ELEM_SIZE(type), int(layout.rowAlignment));
        const size_t bytes = cv::alignSize(step * size.height, int(pitched.rowAlignment));
        const size_t start = used_ + bytes > size_t{stripes} * stripeBytes ? 0 : used_;
        used_ = start + bytes;
        return {size, type, memory_.data + start + lead, step};
    }

private:
    // Room for 16K of the largest pixel.
    static constexpr int stripes = 127;
    static constexpr int stripeBytes = 1 << 24;

    GpuMat memory_;
    size_t used_ = 0;
};

class Sweep {
public:
    Sweep(const std::string& filter, std::ostream& out) : filter_(filter), out_(out) {}

    /// Returns our seconds, or 0 if the filter leaves the case out. A case with no peer is timed only if `always`.
    double compare(const Row& row, const Layout& layout = pitched, bool always = false)
    {
        const std::string name =
            cv::format("%s %s %dx%d to %dx%d %s", row.name.c_str(), cv::typeToString(row.type).c_str(), row.size.width,
                       row.size.height, row.resultSize.width, row.resultSize.height, layout.name);
        if ((row.peers.empty() && !always) || !std::regex_search(name, filter_))
            return 0;

        std::vector<Contender> contenders{{"xcuda", row.ours}};
        contenders.insert(contenders.end(), row.peers.begin(), row.peers.end());
        Times times = time(row, layout, contenders, quickRuns);
        if (times.ofFastestPeer > mostOfPeer)
            times = time(row, layout, contenders, closeRuns);
        out_ << name << ':';
        for (size_t i = 0; i < contenders.size(); ++i)
            out_ << cv::format(" %s %.2f", contenders[i].name.c_str(), times.seconds[i] * 1e6);
        out_ << '\n';
        ++cases_;
        if (times.ofFastestPeer > mostOfPeer)
            cliffs_.push_back(cv::format("%s takes %.2f times a peer's time", name.c_str(), times.ofFastestPeer));
        return times.seconds[0];
    }

    /// Compares at sizes from 64x64 to 16K, of which each has about ten times the pixels of the last.
    void grow(const std::function<Row(cv::Size)>& rowAt)
    {
        double lastCost = HUGE_VAL;
        for (const cv::Size size : {cv::Size(64, 64), {154, 86}, {486, 273}, {1536, 864}, {4857, 2732}, size8K * 2}) {
            const Row row = rowAt(size);
            const double cost = compare(row, pitched, true) / size.area();
            if (cost > mostGrowth * lastCost)
                cliffs_.push_back(cv::format("%s %s costs %.2f times as much a pixel at %dx%d", row.name.c_str(),
                                             cv::typeToString(row.type).c_str(), cost / lastCost, size.width,
                                             size.height));
            lastCost = cost > 0 ? cost : HUGE_VAL;
        }
    }

    bool report() const
    {
        for (const std::string& cliff : cliffs_)
            out_ << "Cliff: " << cliff << '\n';
        out_ << cliffs_.size() << " cliffs in " << cases_ << " cases\n";
        return cliffs_.empty() && cases_ > 0;
    }

private:
    struct Times {
        std::vector<double> seconds;
        double ofFastestPeer = 0;
    };

    /// The contenders take turns, and are compared within each, since a small call's time follows the host's load.
    Times time(const Row& row, const Layout& layout, const std::vector<Contender>& contenders, size_t runs)
    {
        const int calls = std::clamp(40 * size1080p.area() / std::max(row.size.area(), row.resultSize.area()), 2, 40);
        Frame frame;
        if (row.maps)
            frame.maps = mapsOf(row);
        std::vector<std::vector<double>> seconds(contenders.size());
        for (size_t turn = 0; turn < runs * contenders.size(); ++turn) {
            const size_t i = turn % contenders.size();
            seconds[i].push_back(secondsPerCall(stream_, calls, [&] {
                frame.src = sources_.next(row.size, row.type, layout);
                frame.dst = results_.next(row.resultSize, row.resultType, layout);
                contenders[i].call(frame, stream_);
            }));
        }
        Times times;
        for (const std::vector<double>& theirs : seconds) {
            std::vector<double> ratios(runs);
            std::transform(seconds[0].begin(), seconds[0].end(), theirs.begin(), ratios.begin(), std::divides());
            times.seconds.push_back(medianOf(theirs));
            times.ofFastestPeer = std::max(times.ofFastestPeer, medianOf(ratios));
        }
        return times;
    }

    const std::vector<GpuMat>& mapsOf(const Row& row)
    {
        std::vector<GpuMat>& maps = maps_[{row.name, row.size.area()}];
        if (maps.empty())
            for (const cv::Mat& map : row.maps())
                maps.emplace_back(map);
        return maps;
    }

    std::regex filter_;
    std::ostream& out_;
    Arena sources_, results_;
    std::map<std::pair<std::string, int>, std::vector<GpuMat>> maps_;
    Stream stream_;
    std::vector<std::string> cliffs_;
    int cases_ = 0;
};

cv::Size scaled(cv::Size size, double factor)
{
    return {cvRound(size.width * factor), cvRound(size.height * factor)};
}

/// NPP writes no border, so its work is ours only in a result that the turned source covers.
Row coveredRow(const std::string& filterName, int filter, int type, cv::Size from, int degrees, double scale = 1)
{
    const double cosine = std::cos(degrees * CV_PI / 180);
    const double sine = std::sin(degrees * CV_PI / 180);
    const double share = 1 / (cosine + sine * from.aspectRatio());
    return affineRow(cv::format("affine %s %d", filterName.c_str(), degrees), type, from, scaled(from, scale * share),
                     degrees, scale, filter);
}

Row borderedRow(int type, cv::Size size)
{
    Row row = affineRow("affine linear 30 with a border", type, size, size, 30, 1, cv::INTER_LINEAR);
    row.peers.resize(cudaTakes(type) ? 1 : 0);
    return row;
}

void sweepSizesAndLayouts(Sweep& sweep, int type)
{
    const std::vector<std::function<Row(cv::Size)>> kinds{
        [=](cv::Size size) { return gainRow("gain", type, size); },
        [=](cv::Size size) { return resizeRow("resize linear", type, scaled(size, 0.6), size, cv::INTER_LINEAR); },
        [=](cv::Size size) { return resizeRow("resize linear", type, size, scaled(size, 0.6), cv::INTER_LINEAR); },
        [=](cv::Size size) { return resizeRow("resize cubic", type, scaled(size, 0.6), size, cv::INTER_CUBIC); },
        [=](cv::Size size) { return resizeRow("resize area", type, size, scaled(size, 0.3), cv::INTER_AREA); },
        [=](cv::Size size) { return coveredRow("linear", cv::INTER_LINEAR, type, size, 30); },
        [=](cv::Size size) { return borderedRow(type, size); },
        [=](cv::Size size) { return perspectiveRow("perspective", type, size); },
        [=](cv::Size size) { return remapRow("remap", type, size); }};
    for (const auto& rowAt : kinds) {
        sweep.grow(rowAt);
        for (const Layout& layout : {continuous, roi})
            sweep.compare(rowAt(size4K - cv::Size(1, 1)), layout);
    }
}

void sweepScalesAndAngles(Sweep& sweep, int type)
{
    const std::vector<std::pair<std::string, int>> filters{
        {"nearest", cv::INTER_NEAREST}, {"linear", cv::INTER_LINEAR}, {"cubic", cv::INTER_CUBIC}};
    for (const double scale : {0.125, 0.19, 0.25, 1 / 3.0, 0.5, 0.7, 0.9, 1.1, 1.5, 2.0, 3.3, 8.0}) {
        // The larger of the two is 4K.
        const cv::Size from = scaled(size4K, std::min(1 / scale, 1.0));
        const cv::Size to = scaled(size4K, std::min(scale, 1.0));
        for (const auto& [name, filter] : filters)
            sweep.compare(resizeRow("resize " + name, type, from, to, filter));
        if (scale < 1)
            sweep.compare(resizeRow("resize area", type, from, to, cv::INTER_AREA));
        sweep.compare(coveredRow("linear", cv::INTER_LINEAR, type, from, 10, scale));
    }
    for (const int degrees : {0, 1, 15, 45, 75, 90})
        for (const auto& [name, filter] : filters)
            sweep.compare(coveredRow(name, filter, type, {3500, 3500}, degrees));
}

} // namespace

bool sweep(const std::string& filter, std::ostream& out)
{
    Sweep sweep(filter, out);
    for (const int depth : {CV_8U, CV_16U, CV_16S, CV_16F, CV_32F}) {
        for (int channels = 1; channels <= 4; ++channels) {
            sweepSizesAndLayouts(sweep, CV_MAKETYPE(depth, channels));
            sweepScalesAndAngles(sweep, CV_MAKETYPE(depth, channels));
        }
    }
    return sweep.report();
}

} // namespace perf
