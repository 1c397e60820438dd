#pragma once

#include "opencv2/xcuda/resample.hpp"

#include <memory>

namespace cv::xcudev {
struct TextureView;
}

namespace cv::xcuda {

namespace core {
class ImageTexture;
}

/// How a texture holds its pixels and reads them.
struct TextureOptions {
    using Storage = TextureStorage;

    Storage storage = Storage::Copy;
    /// INTER_NEAREST, INTER_LINEAR, or INTER_LINEAR | INTER_HARDWARE.
    int interpolation = INTER_LINEAR;
    /// CUDA's clamp is BORDER_REPLICATE, border BORDER_CONSTANT, wrap BORDER_WRAP and mirror BORDER_REFLECT.
    /// BORDER_REFLECT_101 and BORDER_FILL work too.
    int borderMode = BORDER_CONSTANT;
    /// In the units of the pixels, as if it were one of them.
    ChannelScalar borderValue;
    /// Whether sample() and views take 0 and 1 for the image's outer edges, instead of integers for pixel centres.
    bool normalizedCoordinates = false;
    /// Whether integers are read as fractions of 255, 65535 or 32767. Warps then give CV_32F.
    bool normalizedReads = false;
};

/// An image that is prepared once and sampled many times: 8U, 16U, 16S, 16F or 32F, with 1 to 4 channels.
///
/// Copies of the object share one texture. It may be destroyed while work that uses it is queued or in a graph.
class CV_EXPORTS Texture2D {
public:
    /// An empty texture, for upload().
    explicit Texture2D(const TextureOptions& options = {});

    /// A texture on the GPU if `image` is a GpuMat, and on the CPU if it is a Mat.
    explicit Texture2D(InputArray image, const TextureOptions& options = {}, StreamRef stream = {});

    /// Makes this a texture on the GPU, from host data. It keeps its storage if it has the same size and type.
    /// With a stream, the data goes through page-locked memory that the texture keeps, and may be dropped on return.
    void upload(const Mat& image, StreamRef stream = {});

    /// Replaces the pixels by those of an image of the same size and type, in the same kind of memory.
    void update(InputArray image, StreamRef stream = {});

    /// Reads the texture at scattered positions.
    /// @param points CV_32FC2 positions (x, y), in a Mat or GpuMat of any shape, where the texture is.
    /// @param values The result: that shape, CV_32F, with the texture's channels.
    /// @param stream The stream, if any.
    void sample(InputArray points, OutputArray values, StreamRef stream = {}) const;

    /// For a kernel of your own; include opencv2/xcudev.hpp. It is valid while the texture is.
    xcudev::TextureView view() const;

    /// Call after queuing your own kernel with a view, to let the texture be destroyed before that has run.
    void keepAliveFor(StreamRef stream) const;

    bool empty() const { return !state_; }
    bool onGpu() const;
    Size size() const;
    /// The type of the image that it was made from, whatever its storage.
    int type() const;
    const TextureOptions& options() const { return options_; }

private:
    friend class Call;

    TextureOptions options_;
    std::shared_ptr<core::ImageTexture> state_;
};

/// Warps a texture with the nearest or the linear filter, to the bytes that its image would give. Matrices and maps are
/// always in pixels. `borderValue` counts only if `borderMode` is given.
CV_EXPORTS void warpAffine(const Texture2D& src, const OutputImages& dst, InputArray M, Size dsize,
                           int flags = FROM_TEXTURE, int borderMode = FROM_TEXTURE, ChannelScalar borderValue = {},
                           StreamRef stream = {});

/// @copydoc warpAffine(const Texture2D&, const OutputImages&, InputArray, Size, int, int, ChannelScalar, StreamRef)
CV_EXPORTS void warpPerspective(const Texture2D& src, const OutputImages& dst, InputArray M, Size dsize,
                                int flags = FROM_TEXTURE, int borderMode = FROM_TEXTURE, ChannelScalar borderValue = {},
                                StreamRef stream = {});

/// @copydoc warpAffine(const Texture2D&, const OutputImages&, InputArray, Size, int, int, ChannelScalar, StreamRef)
CV_EXPORTS void remap(const Texture2D& src, const OutputImages& dst, InputArray xmap, InputArray ymap,
                      int interpolation = FROM_TEXTURE, int borderMode = FROM_TEXTURE, ChannelScalar borderValue = {},
                      StreamRef stream = {});

} // namespace cv::xcuda
