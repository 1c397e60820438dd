#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace test {

struct Outcome {
    int status; ///< -1 if the program did not exit by itself.
    std::string errors;
    long peakMegabytes;
};

/// Runs the samples, which lie beside the tests, in a folder of their own.
class SampleTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override { std::filesystem::remove_all(folder_); }

    std::string path(const std::string& name) const { return folder_ / name; }
    std::string contents(const std::string& name) const;
    void write(const std::string& name, const std::string& bytes) const;

    Outcome execute(std::vector<std::string> command) const;
    testing::AssertionResult succeeds(const std::vector<std::string>& command) const;
    /// Whether a command fails with one line on stderr, which holds `words`.
    testing::AssertionResult fails(const std::vector<std::string>& command, const std::string& words) const;

private:
    std::filesystem::path folder_;
};

} // namespace test
