#include "frames.hpp"

#include <glib.h>

#include <array>
#include <cstdint>
#include <fstream>

namespace sample {
namespace {

/// The count is in a chunk before the pixels.
int framesOfPng(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    constexpr int signature = 8, checksum = 4;
    struct {
        uint32_t length;
        std::array<char, 4> name;
        uint32_t firstNumber;
    } chunk{};
    for (int64_t at = signature; file.seekg(at).read(reinterpret_cast<char*>(&chunk), sizeof(chunk));
         at += int64_t{GUINT32_FROM_BE(chunk.length)} + 8 + checksum) {
        const std::string_view name(chunk.name.data(), chunk.name.size());
        if (name == "acTL")
            return int(GUINT32_FROM_BE(chunk.firstNumber));
        if (name == "IDAT")
            break;
    }
    return 1;
}

/// The count is a tag of the Multi-Picture Format's segment, in either byte order.
int framesOfJpeg(const std::string& path)
{
    using namespace std::string_literals;
    std::ifstream file(path, std::ios::binary);
    constexpr uint8_t app2 = 0xE2, startOfScan = 0xDA;
    struct {
        uint8_t escape, kind;
        uint16_t length;
    } marker{};
    for (int64_t at = 2;
         file.seekg(at).read(reinterpret_cast<char*>(&marker), sizeof(marker)) && marker.kind != startOfScan;
         at += GUINT16_FROM_BE(marker.length) + 2) {
        std::string segment(marker.kind == app2 ? GUINT16_FROM_BE(marker.length) : 0, 0);
        file.read(segment.data(), std::streamsize(segment.size()));
        if (segment.rfind("MPF\0"s, 0) != 0)
            continue;
        for (const std::string& tag : {"\x01\xB0\4\0\1\0\0\0"s, "\xB0\1\0\4\0\0\0\1\0\0\0"s})
            if (const size_t found = segment.find(tag); found != std::string::npos)
                return uint8_t(segment[found + tag.size()]);
    }
    return 1;
}

} // namespace

int uncountedFrames(const std::string& path, const std::string& loader)
{
    return loader == "pngload_source" ? framesOfPng(path) : loader == "jpegload_source" ? framesOfJpeg(path) : 1;
}

} // namespace sample
