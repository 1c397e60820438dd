#pragma once

/// @file
/// Flags and plain options. They need nothing of OpenCV.

namespace cv::xcuda {

/// Add to INTER_LINEAR to let the texture unit filter. Its weights have 8 fraction bits, so a result may be off by
/// 1/256 of the difference between neighbouring pixels, along each axis.
///
/// The exact filter runs instead on the CPU, near the border, and for an image that cannot be a texture: one
/// without 1, 2 or 4 channels, or whose address or step the device does not accept, as with most ROIs.
constexpr int INTER_HARDWARE = 1 << 10;

/// For resizes: add to INTER_LINEAR, INTER_CUBIC, INTER_LANCZOS3 or INTER_MITCHELL to widen the filter as the image
/// shrinks. The cubic then has A = -0.5. On 8U images, the first three give the bytes of Pillow 13.
constexpr int INTER_ANTIALIAS = 1 << 11;

/// For resizes: the Lanczos filter of radius 3, which is Pillow's.
constexpr int INTER_LANCZOS3 = 1 << 15;

/// For resizes: Mitchell and Netravali's cubic, with B = C = 1/3.
constexpr int INTER_MITCHELL = 1 << 16;

/// Add to any filter of resize() or of a blob to weigh colours by their alpha, so that transparent pixels leave no
/// halo. The alpha is straight, and the last of two or four channels. With INTER_ANTIALIAS on 8U, this is Pillow's
/// result for LA and RGBA.
constexpr int INTER_ALPHA = 1 << 17;

/// Add to INTER_ANTIALIAS to get the bytes of PyTorch's resize of uint8 on the CPU, instead of Pillow's. It changes
/// nothing on other depths.
constexpr int INTER_TORCH = 1 << 18;

/// A border for warps. A position on or within the outer edges of the outer pixels reads as with BORDER_REPLICATE, and
/// any other gives the border value. So that value is never blended into real pixels, as BORDER_CONSTANT's is.
constexpr int BORDER_FILL = 8;

/// For volumes: the cubic B-spline through the voxels, which is SciPy's order 3.
constexpr int INTER_BSPLINE = 1 << 12;

/// For volumes of labels: the eight neighbours vote with their trilinear weights, so no new value appears.
/// A tie goes to the later voxel. The value of a constant border votes too.
constexpr int INTER_LABEL = 1 << 13;

/// As the flags or the border mode of a warp of a texture: take them from its options. As flags, it may come with
/// WARP_INVERSE_MAP or WARP_RELATIVE_MAP.
constexpr int FROM_TEXTURE = 1 << 14;

/// Where a texture holds its pixels.
enum class TextureStorage {
    Copy, ///< A copy of its own: on the GPU, a CUDA array.
    Half, ///< A copy as half floats, of 16S or 32F data. They hold 11 bits, and are infinite past 65504.
    Bound ///< The image's own memory, which it keeps alive and sees changes to. It cannot be a BufferPool's.
};

/// DICOM's VOI LUT Function (PS3.3, C.11.2.1.2 and C.11.2.1.3). With centre c and width w, each gives a fraction of
/// 255.
enum class WindowFunction {
    Linear,      ///< (x - (c - 0.5)) / (w - 1) + 0.5, clamped. The width is 1 or more; 1 is a threshold.
    LinearExact, ///< (x - c) / w + 0.5, clamped, for any width above 0. It suits floats.
    Sigmoid      ///< 1 / (1 + exp(-4 (x - c) / w)), for any width above 0.
};

/// The arguments of windowLevel().
struct Window {
    double center, width;
    WindowFunction function = WindowFunction::Linear;
};

enum class Projection { Maximum, Minimum, Mean };

/// The names and the numbers of cv::dnn's DataLayout.
enum BlobLayout : int { DNN_LAYOUT_NCHW = 2, DNN_LAYOUT_NHWC = 4 };

/// How an image of another shape is fitted, by the names of cv::dnn.
enum ImagePaddingMode : int {
    DNN_PMODE_NULL,        ///< Stretched.
    DNN_PMODE_CROP_CENTER, ///< Scaled to cover the blob, and cut to its middle.
    DNN_PMODE_LETTERBOX    ///< Scaled to fit, centred, and padded with `borderValue`.
};

/// How the sides of a letterboxed or cropped image become whole numbers.
enum class SizeRounding {
    Dnn,     ///< As cv::dnn, which scales in floats. It truncates a letterbox and rounds a crop.
    Nearest, ///< With halves to even, as Ultralytics.
    Down     ///< Exactly, as torchvision and Hugging Face.
};

/// Where a letterboxed or cropped image lies in its item.
enum class Anchor {
    Center,       ///< An odd pixel of padding or of excess goes to the right or the bottom.
    CenterToEven, ///< The same, but a crop's offset is rounded with halves to even, as torchvision's is.
    TopLeft
};

/// How the images hold their colours. An NV12 frame is CV_8UC1, as for cv::cvtColor: the rows of Y, then half as many
/// of U and V in turn. It counts as the BGR image that it decodes to.
enum class ColorFormat {
    Interleaved,
    Nv12Bt601,     ///< Limited range, with the bytes of COLOR_YUV2BGR_NV12.
    Nv12Bt601Full, ///< As in JPEG.
    Nv12Bt709,     ///< Limited range, as in most HD video.
    Nv12Bt709Full
};

enum class BoxFormat {
    CornerAndSize, ///< x, y, width, height, as in a Rect.
    TwoCorners     ///< left, top, right, bottom.
};

enum class EchoLayout { SamplesInnermost, ElementsInnermost };

/// How a recording was sampled.
struct EchoTiming {
    double samplingRate = 0;
    double startTime = 0;       ///< Of the first sample, from the transmit's time zero.
    double mixingFrequency = 0; ///< What IQ was, or is to be, mixed down by. Beamforming RF does not use it.
    EchoLayout layout = EchoLayout::SamplesInnermost;
};

} // namespace cv::xcuda
