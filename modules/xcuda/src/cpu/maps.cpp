#include "../maps_job.hpp"
#include "rows.hpp"

namespace cv::xcuda {

void runOnCpu(const MapsJob& job)
{
    forEachBand(job.xs.width, job.xs.height, [&](const Range& rows) {
        for (int y = rows.start; y < rows.end; ++y)
            for (int x = 0; x < job.xs.width; ++x)
                job(x, y);
    });
}

} // namespace cv::xcuda
