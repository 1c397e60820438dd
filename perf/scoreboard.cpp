#include "scoreboard.hpp"

#include <algorithm>

namespace perf {
namespace {

using Times = std::map<std::string, double>;

std::string cell(const Times& times, const std::string& contender)
{
    return times.count(contender) != 0 ? cv::format("%.2f", times.at(contender)) : "";
}

/// Fastest first.
std::vector<std::string> peersOf(const Times& times)
{
    std::vector<std::string> peers;
    for (const auto& [name, time] : times)
        if (name != ourName && name != copyName)
            peers.push_back(name);
    std::sort(peers.begin(), peers.end(), [&](const auto& a, const auto& b) { return times.at(a) < times.at(b); });
    return peers;
}

std::string allPeers(const Times& times)
{
    std::string text;
    for (const std::string& peer : peersOf(times))
        text += (text.empty() ? "" : "; ") + peer + " " + cell(times, peer);
    return text;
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

void Scoreboard::addPeers(std::istream& lines)
{
    std::string row;
    std::string peer;
    for (double microseconds = 0; lines >> row >> peer >> microseconds;)
        times_[row][peer] = microseconds;
    if (!lines.eof())
        throw std::runtime_error("the peers' times must be lines of a row, a peer and microseconds");
}

bool Scoreboard::complete() const
{
    return std::all_of(rows_.begin(), rows_.end(), [&](const Row& row) {
        const auto timed = [&](const std::string& name) {
            return times_.count(row.name) != 0 && times_.at(row.name).count(name) != 0;
        };
        return timed(ourName) && timed(copyName) &&
               std::all_of(row.peers.begin(), row.peers.end(), [&](const Contender& peer) { return timed(peer.name); });
    });
}

void Scoreboard::printTable(std::ostream& out) const
{
    out << cv::format("%-24s %9s %9s  %s\n", "microseconds", ourName, copyName, "peers");
    for (const Row& row : rows_) {
        if (times_.count(row.name) == 0)
            continue;
        const Times& times = times_.at(row.name);
        out << cv::format("%-24s %9s %9s  %s\n", row.name.c_str(), cell(times, ourName).c_str(),
                          cell(times, copyName).c_str(), allPeers(times).c_str());
    }
}

void Scoreboard::writeCsv(std::ostream& out, const std::string& card) const
{
    out << "row,us,copy_us,peer,peer_us,all_peers,card\n";
    for (const Row& row : rows_) {
        const Times& times = times_.at(row.name);
        const std::string peer = peersOf(times).empty() ? "" : peersOf(times).front();
        out << row.name << ',' << cell(times, ourName) << ',' << cell(times, copyName) << ',' << peer << ','
            << cell(times, peer) << ',' << allPeers(times) << ',' << card << '\n';
    }
}

} // namespace perf
