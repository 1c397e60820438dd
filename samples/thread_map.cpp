// Launches grids of several shapes, and shows which block, warp and lane each thread turned out to be.

#include "picture/picture.hpp"
#include "support/program.hpp"
#include "support/sheet.hpp"

#include <regex>

namespace {

namespace xcuda = cv::xcuda;
using ThreadIds = cv::Mat_<cv::Vec<double, xcuda::THREAD_FIELDS>>;

constexpr int mostBlocks = 256;

struct Launch {
    cv::Vec3i grid, block;
};

cv::Vec3i parseSides(const std::string& text)
{
    cv::Vec3i sides(1, 1, 1);
    std::sscanf(text.c_str(), "%d,%d,%d", &sides[0], &sides[1], &sides[2]);
    return sides;
}

Launch parseLaunch(const std::string& text)
{
    const std::string sides = R"((\d{1,6}(?:,\d{1,6}){0,2}))";
    std::smatch parts;
    if (text.size() > 50 || !std::regex_match(text, parts, std::regex(sides + "x" + sides)))
        throw std::runtime_error(text + " is not a shape; write BLOCKSxTHREADS, as in 4x32 or 2,2x8,4,2");
    Launch launch{parseSides(parts[1]), parseSides(parts[2])};
    if (double(launch.grid[0]) * launch.grid[1] * launch.grid[2] > mostBlocks)
        throw std::runtime_error(text + " has more blocks than the " + std::to_string(mostBlocks) +
                                 " that can be shown");
    return launch;
}

void printWarps(const ThreadIds& ids)
{
    std::cout << "  block  warp      threads    lanes      global indices\n";
    for (int block = 0; block < ids.rows; ++block) {
        for (int first = 0, last = 0; first < ids.cols; first = last + 1) {
            const auto& from = ids(block, first);
            for (last = first;
                 last + 1 < ids.cols && ids(block, last + 1)[xcuda::THREAD_WARP] == from[xcuda::THREAD_WARP];)
                ++last;
            const auto range = [&](int field) { return cv::format("%.0f-%.0f", from[field], ids(block, last)[field]); };
            std::cout << cv::format("%7.0f %5.0f %12s %8s %19s\n", from[xcuda::THREAD_BLOCK], from[xcuda::THREAD_WARP],
                                    range(xcuda::THREAD_IN_BLOCK).c_str(), range(xcuda::THREAD_LANE).c_str(),
                                    range(xcuda::THREAD_GLOBAL).c_str());
        }
    }
}

/// A cell for each thread and a row for each warp. The hue is the block's, and the shade alternates by warp.
cv::Mat drawn(const ThreadIds& ids)
{
    constexpr int cell = 14;
    constexpr int lanes = 32;
    const int warps = (ids.cols + lanes - 1) / lanes;
    const int blockHeight = warps * cell + cell / 2;
    cv::Mat picture(ids.rows * blockHeight, lanes * cell, CV_8UC3, cv::Scalar(0, 0, 245));
    for (const auto& id : ids) {
        const int block = int(id[xcuda::THREAD_BLOCK]);
        const int warp = int(id[xcuda::THREAD_WARP]);
        const cv::Rect place(int(id[xcuda::THREAD_LANE]) * cell, block * blockHeight + warp * cell, cell - 1, cell - 1);
        picture(place) = cv::Scalar((105 + 49 * block) % 180, warp % 2 == 0 ? 210 : 110, warp % 2 == 0 ? 200 : 235);
    }
    cv::cvtColor(picture, picture, cv::COLOR_HSV2BGR);
    return picture;
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        std::vector<std::string> shapes{"1x128", "2x64", "4x32"};
        std::string output = "xcuda-thread-map.png";
        CLI::App app("Shows which block, warp and lane each thread of a launch is.");
        app.add_option("shapes", shapes, "BLOCKSxTHREADS, each with up to three sides, as in 2,2x8,4,2")
            ->capture_default_str();
        app.add_option("-o,--output", output, "The picture: a hue for each block, a row for each warp")
            ->capture_default_str();
        sample::parse(app, argc, argv);

        std::vector<Launch> launches;
        std::transform(shapes.begin(), shapes.end(), std::back_inserter(launches), parseLaunch);
        sample::checkWritable(output);
        sample::needGpu();

        std::vector<sample::Panel> panels;
        for (size_t i = 0; i < launches.size(); ++i) {
            cv::cuda::GpuMat recorded;
            xcuda::recordThreads(launches[i].grid, launches[i].block, recorded);
            const ThreadIds ids = cv::Mat(recorded);
            std::cout << '\n' << shapes[i] << '\n';
            printWarps(ids);
            panels.push_back({shapes[i] + " (blocks x threads)", drawn(ids)});
        }
        sample::writePicture(output, {sample::sheetOf(panels, 3)});
    });
}
