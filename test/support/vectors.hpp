#pragma once

// The inputs and the checksums of scripts/make_vectors.py.

#include "images.hpp"

namespace test {

inline cv::Mat pattern(cv::Size size, int channels = 3)
{
    cv::Mat_<uint8_t> values(size.height, size.width * channels);
    uint32_t place = 0;
    for (uint8_t& value : values) {
        value = place * place * 2654435761U >> 24;
        ++place;
    }
    return cv::Mat(values).reshape(channels);
}

inline cv::Mat picture(cv::Size size, int channels, bool isPhotograph)
{
    if (!isPhotograph)
        return pattern(size, channels);
    static const cv::Mat repeated = cv::repeat(photograph(), 8, 8);
    return repeated({{}, size}).clone();
}

inline uint64_t checksum(const cv::Mat& bytes)
{
    uint64_t sum = 0;
    uint64_t place = 0;
    for (const uint8_t value : cv::Mat_<uint8_t>(bytes.reshape(1)))
        sum += ++place * value;
    return sum;
}

} // namespace test
