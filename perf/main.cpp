// Times each row of the scoreboard against a copy and against its peers. doc/performance.md gives the method.

#include "cliffs.hpp"
#include "scoreboard.hpp"
#include "workload.hpp"

#include <CLI/CLI.hpp>

#include <fstream>
#include <iostream>

namespace perf {
namespace {

constexpr int repetitions = 15;

/// Holds the workload of one row at a time, and checks our result before anything is timed on it.
class Bench {
public:
    Workload& workloadOf(const Row& row)
    {
        if (&row != row_) {
            workload_.reset();
            workload_ = std::make_unique<Workload>(row);
            row_ = &row;
            if (const double error = workload_->error(row); !(error <= row.tolerance))
                throw std::runtime_error(cv::format("%s is off by %g from its reference", row.name.c_str(), error));
        }
        return *workload_;
    }

    void add(const Row& row, const std::string& contender, const std::function<double(Workload&)>& seconds)
    {
        const auto measure = [this, &row, seconds](benchmark::State& state) {
            Workload& workload = workloadOf(row);
            while (state.KeepRunning())
                state.SetIterationTime(seconds(workload));
        };
        benchmark::RegisterBenchmark((row.name + "/" + contender).c_str(), measure)
            ->UseManualTime()
            ->Iterations(1)
            ->Repetitions(repetitions)
            ->Unit(benchmark::kMicrosecond);
    }

private:
    const Row* row_ = nullptr;
    std::unique_ptr<Workload> workload_;
};

void run(const std::string& filter, const std::string& csvPath, const std::string& peersPath)
{
    std::vector<Row> rows;
    for (const std::vector<Row>& topic :
         {toneRows(), resizeRows(), warpRows(), batchRows(), blobRows(), volumeRows(), echoRows()})
        rows.insert(rows.end(), topic.begin(), topic.end());

    Bench bench;
    for (const Row& row : rows) {
        bench.add(row, ourName, [&](Workload& workload) { return workload.time(row.ours); });
        bench.add(row, copyName, [](Workload& workload) { return workload.timeCopy(); });
        for (const Contender& peer : row.peers)
            bench.add(row, peer.name, [&](Workload& workload) { return workload.time(peer.call); });
    }

    Scoreboard scoreboard(rows);
    if (!peersPath.empty()) {
        std::ifstream file(peersPath);
        scoreboard.addPeers(file);
    }
    if (benchmark::RunSpecifiedBenchmarks(&scoreboard, filter) == 0)
        throw std::runtime_error("no benchmark matches " + filter);
    const std::string card = cv::cuda::DeviceInfo().name();
    std::cout << card << '\n';
    scoreboard.printTable(std::cout);

    if (scoreboard.complete()) {
        std::ofstream file(csvPath);
        scoreboard.writeCsv(file, card);
        if (!file.flush())
            throw std::runtime_error("cannot write " + csvPath);
        std::cout << "Wrote " << csvPath << '\n';
    }
}

} // namespace
} // namespace perf

int main(int argc, char** argv)
try {
    std::string filter = ".";
    std::string csvPath = "doc/scoreboard.csv";
    std::string peersPath;
    CLI::App app("Times xcuda against a copy, cv::cuda and NPP.");
    app.add_option("--filter", filter,
                   "A regular expression for \"row/contender\" or the sweep's cases, such as affine");
    app.add_option("--scoreboard", csvPath, "The table that a full run writes")->capture_default_str();
    app.add_option("--peers", peersPath, "The times that perf/peers has just written on this card")
        ->check(CLI::ExistingFile);
    const CLI::App* sweep =
        app.add_subcommand("sweep", "Looks for cliffs over sizes, layouts, scales, angles and types");
    const CLI::App* host = app.add_subcommand("host", "Times what small calls cost the host");
    CLI11_PARSE(app, argc, argv);

    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error("the benchmark needs a GPU, and there is none");
    if (sweep->parsed())
        return perf::sweep(filter, std::cout) ? 0 : 1;
    if (host->parsed())
        return perf::timeHost(std::cout) ? 0 : 1;
    perf::run(filter, csvPath, peersPath);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "xcuda_perf: " << error.what() << '\n';
    return 1;
}
