#include "scan.hpp"

#include <array>

namespace sample {

Scan phantom()
{
    struct Ellipsoid {
        cv::Vec3d centre, radii;
        int16_t hounsfield;
    };
    // Later ones lie over earlier ones.
    const std::array<Ellipsoid, 10> parts{{{{0, -15, -80}, {42, 45, 60}, 40},
                                           {{0, 88, -25}, {12, 22, 20}, 40},
                                           {{0, 0, 5}, {76, 94, 82}, 40},
                                           {{0, 0, 5}, {71, 89, 77}, 900},
                                           {{0, 0, 5}, {65, 83, 71}, 100},
                                           {{0, -25, -90}, {11, 11, 40}, 700},
                                           {{30, 74, -5}, {12, 12, 12}, 300},
                                           {{-30, 74, -5}, {12, 12, 12}, 300},
                                           {{0, 0, 15}, {9, 32, 14}, -100},
                                           {{-35, 0, 0}, {9, 9, 9}, 1300}}};

    Scan scan;
    scan.grid = {{96, 120, 72}, {2, 0, 0, -95, 0, 2, 0, -119, 0, 0, 3, -106.5, 0, 0, 0, 1}};
    scan.voxels.create(std::vector{scan.grid.size[2], scan.grid.size[1], scan.grid.size[0]}, CV_16S);
    scan.voxels.forEach<int16_t>([&](int16_t& voxel, const int* at) {
        const cv::Vec3d world = scan.grid.indexToWorld.get_minor<3, 4>(0, 0) * cv::Vec4d(at[2], at[1], at[0], 1);
        voxel = -1000;
        for (const Ellipsoid& part : parts)
            if (cv::norm((world - part.centre).div(part.radii)) < 1)
                voxel = part.hounsfield;
    });
    return scan;
}

} // namespace sample
