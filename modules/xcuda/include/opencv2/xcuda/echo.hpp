#pragma once

/// @file
/// Ultrasound, from recorded samples to a picture. Units are metres, seconds, hertz and radians. x runs along the
/// array and z into the body; an angle turns from +z towards +x.
///
/// RF is CV_16SC1 or CV_32FC1, and IQ is CV_16SC2 or CV_32FC2. A recording is a matrix of elements x samples, or of
/// samples x elements, inside up to two more dimensions.

#include "opencv2/xcuda/channel_scalar.hpp"
#include "opencv2/xcuda/images.hpp"
#include "opencv2/xcuda/options.hpp"
#include "opencv2/xcuda/stream.hpp"
#include "opencv2/xcuda/tensor.hpp"

#include <memory>
#include <vector>

namespace cv::xcuda {

namespace core {
class Beamformer;
}

/// Mixes RF down to CV_32FC2 IQ: `2 rf(t) exp(-2 pi i f t)`, low-passed by a symmetric FIR, which has no delay.
/// The RF may be undersampled, as long as its band does not fold onto itself.
/// @param rf, iq, stream The recording, the result with the same layout, and the stream, if any.
/// @param timing That of `rf`. The result has the same, with the rate divided by `decimation`.
/// @param bandwidth The width of the band to keep, between its -6 dB points; it is flat over the middle 65%. With 0,
/// the widest that keeps out the band's mirror image and suits the decimation.
/// @param decimation Keeps the first sample and every so many after it.
CV_EXPORTS void demodulate(const InputTensor& rf, const OutputTensor& iq, const EchoTiming& timing,
                           double bandwidth = 0, int decimation = 1, StreamRef stream = {});

/// A wave that was sent. `delay` moves its time zero earlier: give it if the clock started that long before.
struct Transmit {
    /// At time zero its front passes through the origin.
    static Transmit planeWave(double angle, double delay = 0)
    {
        return {true, {std::sin(angle), 0, std::cos(angle)}, delay};
    }

    /// At time zero the wave leaves the point, which may be an element or a virtual source behind the array.
    static Transmit pointSource(Vec3d position, double delay = 0) { return {false, position, delay}; }

    bool plane;
    Vec3d vector; ///< A plane wave's direction, or a point source's position.
    double delay;
};

/// Pixels in the plane y = 0. The edges are the centres of the first and the last pixel.
struct CV_EXPORTS XCUDA_OPENCV_ABI ImageGrid {
    Size size;
    double left, right; ///< x
    double top, bottom; ///< z

    /// CV_64FC3 positions (x, y, z).
    Mat points() const;
};

/// A fan of beams in the plane y = 0: a column for each beam, and a row for each distance from the apex. A phased array
/// has its apex at its centre, and a convex array at its centre of curvature.
struct CV_EXPORTS XCUDA_OPENCV_ABI Sector {
    double firstAngle, lastAngle; ///< From -pi to pi.
    double firstRadius, lastRadius;
    double apexX = 0, apexZ = 0;

    /// CV_64FC3 positions (x, y, z).
    Mat points(Size size) const;
};

/// A beamformer: planned once, and applied to many recordings. Copies share one plan, which may be destroyed while work
/// that uses it is queued or in a graph.
///
/// For a point, it sums over transmits and elements the recording at the time that the wave takes there and back,
/// interpolated linearly. IQ is first turned by `exp(2 pi i f time)`. A time counts if it lies between the first sample
/// and the last but one.
class CV_EXPORTS DelayAndSum {
public:
    enum class Storage {
        Float,
        /// On the GPU, each frame is scaled to fit half floats, and the texture unit interpolates. It is less exact.
        HalfTexture
    };

    struct Params {
        std::vector<Vec3d> elements;
        std::vector<Vec3d> normals; ///< The way that each element faces. If empty, +z.
        std::vector<Transmit> transmits{Transmit::planeWave(0)};
        Mat points; ///< CV_32FC3 or CV_64FC3, with the shape of the image: a grid's, a sector's, or any list.
        EchoTiming timing;
        double soundSpeed = 1540;
        /// An element counts for a point that is at most `depth / (2 fNumber)` to the side of its axis. With 0, all do.
        double fNumber = 1;
        /// The receive window is Tukey's, over that aperture: 0 is none, and 1 is Hann's.
        double taper = 0;
        Storage storage = Storage::Float;
    };

    explicit DelayAndSum(const Params& params);

    /// Beamforms where the recording is. The first call on a GPU copies the plan there, and may wait.
    /// @param recording [frames x] transmits x one transmit's matrix. With one transmit, that dimension may be left
    /// out. Three dimensions are then frames.
    /// @param image The shape of the points, after the frames if the recording has them: CV_32FC1 for RF and CV_32FC2
    /// for IQ.
    /// @param stream The stream, if any.
    void apply(const InputTensor& recording, const OutputTensor& image, StreamRef stream = {}) const;

private:
    std::shared_ptr<core::Beamformer> plan_;
};

/// The CV_32FC1 magnitude of an image, or frames of images, of CV_32FC2 IQ.
CV_EXPORTS void envelope(const InputTensor& iq, const OutputTensor& dst, StreamRef stream = {});

/// Maps decibels to CV_8U: `peak` to 255, and `dynamicRange` dB below it to 0.
/// @param src An image or frames of images: CV_32FC2 IQ, or a CV_32FC1 envelope.
/// @param dst, dynamicRange, stream The result, the range in dB, and the stream, if any.
/// @param peak With 0, each frame's largest finite magnitude, which never leaves the GPU.
CV_EXPORTS void logCompress(const InputTensor& src, const OutputTensor& dst, double dynamicRange = 60, double peak = 0,
                            StreamRef stream = {});

/// Draws a sector's image, of any type that warps take, on a grid with the linear filter. Pixels outside the sector get
/// `borderValue`. `src` and `dst` may be batches, and `dst` may come from withGain().
CV_EXPORTS void scanConvert(const InputImages& src, const OutputImages& dst, const Sector& sector,
                            const ImageGrid& grid, ChannelScalar borderValue = {}, StreamRef stream = {});

} // namespace cv::xcuda
