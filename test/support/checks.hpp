#pragma once

#include "reference/reference.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace test {

/// How far an integer may be from the true value. Rounding takes half a level, and float weights little more.
constexpr double floatWeightLevels = 0.75;
/// Within one level of the rounded true value.
constexpr double oneLevel = 1.5;

/// Whether an image is as near the truth as the library promises: integers within `levels` once saturated, 32F within
/// 1e-5 of the largest tap, and 16F the nearest half to such a float.
testing::AssertionResult matches(const cv::Mat& actual, const reference::Truth& truth,
                                 double levels = floatWeightLevels);

testing::AssertionResult sameBytes(const cv::Mat& actual, const cv::Mat& expected);

testing::AssertionResult within(const cv::Mat& actual, const cv::Mat& expected, double distance);

/// Whether a call throws cv::Exception with a message that holds `words`.
testing::AssertionResult rejects(const std::function<void()>& call, const std::string& words);

} // namespace test
