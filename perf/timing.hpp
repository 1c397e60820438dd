#pragma once

#include <opencv2/core/cuda.hpp>

#include <algorithm>
#include <vector>

namespace perf {

/// The seconds that one call takes, from events around many calls on one stream.
template <class Call>
double secondsPerCall(cv::cuda::Stream& stream, int calls, const Call& call)
{
    constexpr int warmUpCalls = 4;
    cv::cuda::Event start;
    cv::cuda::Event end;
    for (int i = -warmUpCalls; i < calls; ++i) {
        if (i == 0)
            start.record(stream);
        call();
    }
    end.record(stream);
    end.waitForCompletion();
    return cv::cuda::Event::elapsedTime(start, end) * 1e-3 / calls;
}

inline double medianOf(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace perf
