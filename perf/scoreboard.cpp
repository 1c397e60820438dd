#include "scoreboard.hpp"

#include <algorithm>

namespace perf {
namespace {

using Times = std::map<std::string, double>;

std::string cell(const Times& times, const std::string& contender)
{
    return times.count(contender) != 0 ? cv::format("%.2f", times.at(contender)) : "";
}

std::string fastestPeer(const Row& row, const Times& times)
{
    return std::min_element(row.peers.begin(), row.peers.end(),
                            [&](const Contender& a, const Contender& b) { return times.at(a.name) < times.at(b.name); })
        ->name;
}

} // namespace

void Scoreboard::ReportRuns(const std::vector<Run>& runs)
{
    for (const Run& run : runs) {
        const std::string& name = run.run_name.function_name;
        const size_t slash = name.find('/');
        if (run.aggregate_name == "median")
            times_[name.substr(0, slash)][name.substr(slash + 1)] = run.GetAdjustedRealTime();
    }
}

bool Scoreboard::complete() const
{
    return std::all_of(rows_.begin(), rows_.end(), [&](const Row& row) {
        return times_.count(row.name) != 0 && times_.at(row.name).size() == row.peers.size() + 2;
    });
}

void Scoreboard::printTable(std::ostream& out) const
{
    out << cv::format("%-24s %9s %9s  %s\n", "microseconds", ourName, copyName, "peers");
    for (const Row& row : rows_) {
        if (times_.count(row.name) == 0)
            continue;
        const Times& times = times_.at(row.name);
        out << cv::format("%-24s %9s %9s", row.name.c_str(), cell(times, ourName).c_str(),
                          cell(times, copyName).c_str());
        for (const Contender& peer : row.peers)
            if (times.count(peer.name) != 0)
                out << "  " << peer.name << " " << cell(times, peer.name);
        out << '\n';
    }
}

void Scoreboard::writeCsv(std::ostream& out, const std::string& card) const
{
    out << "row,us,copy_us,peer,peer_us,cv_cuda_us,npp_us,card\n";
    for (const Row& row : rows_) {
        const Times& times = times_.at(row.name);
        const std::string peer = fastestPeer(row, times);
        out << row.name << ',' << cell(times, ourName) << ',' << cell(times, copyName) << ',' << peer << ','
            << cell(times, peer) << ',' << cell(times, "cv::cuda") << ',' << cell(times, "NPP") << ',' << card << '\n';
    }
}

} // namespace perf
