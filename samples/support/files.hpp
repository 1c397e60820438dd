#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace sample {

/// Throws "cannot `verb` `path`: `reason`".
[[noreturn]] void cannot(const std::string& verb, const std::string& path, const std::string& reason);

/// Throws unless the path is that of a file with something in it that may be read.
void checkReadable(const std::string& path);

/// Throws if `path`, which `option` names, would replace `other`.
void checkApart(const std::string& path, const std::string& option, const std::string& other);

/// Throws if `output` would replace `input` by one of its `count` parts, such as "volumes".
void checkKeepsParts(const std::string& output, const std::string& input, int64_t count, const std::string& parts);

/// Writes a file and says where. `write` fills the path that it is given, and returns false with errno set if it fails.
/// A file that was there, which may be the input, is replaced only by a complete one.
void writeFile(const std::string& path, const std::function<bool(const std::string& draft)>& write);

} // namespace sample
