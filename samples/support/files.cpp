#include "files.hpp"

#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <iostream>

namespace sample {

namespace fs = std::filesystem;

namespace {

/// Through any link or spelling, and also before the file exists.
bool isSameFile(const std::string& one, const std::string& other)
{
    const auto resolved = [](const std::string& name) { return fs::weakly_canonical(fs::absolute(name)); };
    std::error_code missing;
    return fs::equivalent(one, other, missing) || resolved(one) == resolved(other);
}

} // namespace

void cannot(const std::string& verb, const std::string& path, const std::string& reason)
{
    throw std::runtime_error("cannot " + verb + " " + path + ": " + reason);
}

void checkReadable(const std::string& path)
{
    if (access(path.c_str(), R_OK) != 0)
        cannot("read", path, std::strerror(errno));
    if (!fs::is_regular_file(path) || fs::is_empty(path))
        cannot("read", path, fs::is_regular_file(path) ? "it is empty" : "it is not a file");
}

void checkApart(const std::string& path, const std::string& option, const std::string& other)
{
    if (!other.empty() && isSameFile(path, other))
        cannot("write", path, "it would replace " + other + "; give " + option + " another name");
}

void checkKeepsParts(const std::string& output, const std::string& input, int64_t count, const std::string& parts)
{
    if (count > 1 && isSameFile(output, input))
        cannot("write", output,
               "it would replace the " + std::to_string(count) + " " + parts + " of " + input + " by one");
}

void writeFile(const std::string& path, const std::function<bool(const std::string& draft)>& write)
{
    const fs::path target = fs::weakly_canonical(path);
    const bool replaceable = !fs::exists(target) || (fs::is_regular_file(target) && access(target.c_str(), W_OK) == 0);
    const fs::path draft =
        replaceable ? target.parent_path() / (".xcuda-" + std::to_string(getpid()) + ".part") : target;
    if (!write(draft)) {
        const std::string reason = std::strerror(errno);
        if (replaceable)
            unlink(draft.c_str());
        cannot("write", path, reason);
    }
    if (replaceable && fs::exists(target))
        fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
    std::cout << "Wrote " << fs::absolute(path).string() << '\n';
}

} // namespace sample
