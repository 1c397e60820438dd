#pragma once

#include "data/results.hpp"
#include "opencv2/xcuda/options.hpp"
#include "opencv2/xcudev/sample/polar_mapping.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

using Vector3 = Array<double, 3>;

/// The fields of DelayAndSum::Params.
struct BeamArguments {
    struct Transmit {
        bool plane;
        Vector3 vector;
        double delay;
    };

    std::vector<Vector3> elements, normals;
    std::vector<Transmit> transmits;
    Tensor points; ///< On the host.
    EchoTiming timing;
    double soundSpeed, fNumber, taper;
    bool halfTexture;
};

/// The fields of ImageGrid.
struct GridArguments {
    Size size;
    double left, right, top, bottom;
};

/// The fields of Sector.
struct SectorArguments {
    double firstAngle, lastAngle, firstRadius, lastRadius, apexX, apexZ;
};

class Beamformer;

std::shared_ptr<Beamformer> planBeamformer(const BeamArguments& params);
void beamform(Execution& on, Beamformer& plan, const Tensor& recording, TensorResult& image);
void demodulate(Execution& on, const Tensor& rf, TensorResult& iq, const EchoTiming& timing, double bandwidth,
                int decimation);
void envelope(Execution& on, const Tensor& iq, TensorResult& dst);
void logCompress(Execution& on, const Tensor& src, TensorResult& dst, double dynamicRange, double peak);
void scanConvert(Execution& on, const Images& src, ImageResults& dst, const SectorArguments& sector,
                 const GridArguments& grid, const ChannelDoubles& borderValue);

// The positions of a grid's or a sector's pixels, on the host.
void pointsOf(const GridArguments& grid, ImageResults& points);
void pointsOf(const SectorArguments& sector, Size size, ImageResults& points);

} // namespace cv::xcuda::core
