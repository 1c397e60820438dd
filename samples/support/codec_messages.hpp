#pragma once

#include <unistd.h>

#include <array>
#include <cstring>
#include <stdexcept>

namespace sample {

/// Codecs print their complaints instead of returning them. While this lives, it collects them.
class CodecMessages {
public:
    CodecMessages()
    {
        if (file_ == nullptr)
            throw std::runtime_error(std::string("cannot make a temporary file: ") + std::strerror(errno));
        dup2(fileno(file_), STDERR_FILENO);
    }
    CodecMessages(const CodecMessages&) = delete;
    CodecMessages& operator=(const CodecMessages&) = delete;
    ~CodecMessages()
    {
        dup2(savedStderr_, STDERR_FILENO);
        close(savedStderr_);
        std::fclose(file_);
    }

    std::string firstLine()
    {
        std::array<char, 200> line{};
        std::rewind(file_);
        return std::fgets(line.data(), line.size(), file_) != nullptr
                   ? std::string(line.data(), std::strcspn(line.data(), "\n"))
                   : "";
    }

private:
    int savedStderr_ = dup(STDERR_FILENO);
    std::FILE* file_ = std::tmpfile();
};

} // namespace sample
