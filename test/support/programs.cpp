#include "programs.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace test {

namespace fs = std::filesystem;

namespace {

fs::path programFolder()
{
    return fs::read_symlink("/proc/self/exe").parent_path();
}

} // namespace

void SampleTest::SetUp()
{
    if (std::getenv("XCUDA_NO_SAMPLES") != nullptr)
        GTEST_SKIP() << "XCUDA_NO_SAMPLES is set";
    std::string name = fs::temp_directory_path() / "xcuda-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
}

std::string SampleTest::contents(const std::string& name) const
{
    std::ifstream file(path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

void SampleTest::write(const std::string& name, const std::string& bytes) const
{
    std::ofstream(path(name), std::ios::binary) << bytes;
}

Outcome SampleTest::execute(std::vector<std::string> command) const
{
    command.front() = programFolder() / command.front();
    std::vector<char*> arguments(command.size() + 1);
    std::transform(command.begin(), command.end(), arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    const bool ran = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0 &&
                     wait4(child, &status, 0, &usage) == child;
    posix_spawn_file_actions_destroy(&actions);
    return {ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents("stderr"), usage.ru_maxrss / 1024};
}

testing::AssertionResult SampleTest::succeeds(const std::vector<std::string>& command) const
{
    const Outcome outcome = execute(command);
    return testing::AssertionResult(outcome.status == 0 && outcome.errors.empty())
           << "status " << outcome.status << ": " << outcome.errors;
}

testing::AssertionResult SampleTest::fails(const std::vector<std::string>& command, const std::string& words) const
{
    const Outcome outcome = execute(command);
    const bool oneLine = std::count(outcome.errors.begin(), outcome.errors.end(), '\n') == 1;
    return testing::AssertionResult(outcome.status > 0 && oneLine && outcome.errors.find(words) != std::string::npos)
           << "status " << outcome.status << ": " << outcome.errors;
}

} // namespace test
