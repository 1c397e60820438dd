#pragma once

#include "row.hpp"

#include <benchmark/benchmark.h>

#include <iostream>
#include <map>

namespace perf {

constexpr const char* ourName = "xcuda";
constexpr const char* copyName = "copy";

/// Collects the median of each benchmark, which is named "row/contender".
class Scoreboard : public benchmark::BenchmarkReporter {
public:
    explicit Scoreboard(const std::vector<Row>& rows) : rows_(rows) {}

    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override;

    /// Takes lines of "row peer microseconds", for peers that another program has timed.
    void addPeers(std::istream& lines);

    bool complete() const;
    void printTable(std::ostream& out) const;
    void writeCsv(std::ostream& out, const std::string& card) const;

private:
    using Times = std::map<std::string, double>; ///< Microseconds by contender.

    const std::vector<Row>& rows_;
    std::map<std::string, Times> times_; ///< By row.
};

} // namespace perf
