#pragma once

#include "opencv2/xcuda/tensor.hpp"
#include "opencv2/xcuda/texture.hpp"

namespace cv::xcudev {
struct Texture3DView;
}

namespace cv::xcuda {

namespace core {
class VolumeTexture;
}

/// One border mode for all axes, or one for each.
struct BorderModes {
    BorderModes(int all) : x(all), y(all), z(all) {}
    BorderModes(int alongX, int alongY, int alongZ) : x(alongX), y(alongY), z(alongZ) {}

    int x, y, z;
};

/// As TextureOptions, for a volume.
struct Texture3DOptions {
    using Storage = TextureStorage;

    /// On the GPU, Copy and Half hold the voxels twice: in a CUDA array for INTER_HARDWARE, and in linear memory for
    /// the exact filters. Bound has no array.
    Storage storage = Storage::Copy;
    /// INTER_NEAREST, INTER_LINEAR, INTER_LINEAR | INTER_HARDWARE, INTER_LABEL or INTER_BSPLINE. With the last, the
    /// texture keeps the spline's coefficients for its own borders, and its storage cannot be Bound.
    int interpolation = INTER_LINEAR;
    BorderModes borderMode = BORDER_FILL;
    double borderValue = 0;
    bool normalizedCoordinates = false;
    /// Whether 8U, 16U and 16S are read as fractions of their full scale. Resampling then gives CV_32F.
    bool normalizedReads = false;
};

/// A volume that is prepared once and sampled many times: one channel of 8U, 16U, 16S, 32S, 16F or 32F.
///
/// Copies of the object share one texture. It may be destroyed while work that uses it is queued or in a graph.
class CV_EXPORTS Texture3D {
public:
    /// An empty texture, for upload().
    explicit Texture3D(const Texture3DOptions& options = {});

    /// A texture on the GPU if `volume` is a GpuMatND, and on the CPU if it is a Mat.
    explicit Texture3D(const InputTensor& volume, const Texture3DOptions& options = {}, StreamRef stream = {});

    /// Makes this a texture on the GPU, from host data. It keeps its storage if it has the same size and type.
    /// With a stream, the data goes through page-locked memory that the texture keeps, and may be dropped on return.
    void upload(const Mat& volume, StreamRef stream = {});

    /// Replaces the voxels by those of a volume of the same size and type, in the same kind of memory.
    void update(const InputTensor& volume, StreamRef stream = {});

    /// Reads the texture at scattered positions.
    /// @param points CV_32FC3 positions (x, y, z), in a matrix of two or three dimensions, where the texture is.
    /// @param values The result: that shape, CV_32F.
    /// @param stream The stream, if any.
    void sample(const InputTensor& points, const OutputTensor& values, StreamRef stream = {}) const;

    /// For a kernel of your own; include opencv2/xcudev.hpp. It is valid while the texture is, and gives floats.
    xcudev::Texture3DView view() const;

    /// Call after queuing your own kernel with a view, to let the texture be destroyed before that has run.
    void keepAliveFor(StreamRef stream) const;

    bool empty() const { return !state_; }
    bool onGpu() const;
    /// Width, height and depth.
    Vec3i size() const;
    /// The type of the volume that it was made from, whatever its storage.
    int type() const;
    const Texture3DOptions& options() const { return options_; }

private:
    friend class Call;

    Texture3DOptions options_;
    std::shared_ptr<core::VolumeTexture> state_;
};

} // namespace cv::xcuda
