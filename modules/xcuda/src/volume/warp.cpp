#include "tone/tone.hpp"
#include "volume/volume.hpp"
#include "warp/arguments.hpp"

namespace cv::xcuda::core {

namespace {

Affine3<double> invertedOrRejected(const Affine3<double>& matrix)
{
    const auto formOf = [&](int axis) { return bitCast<LinearForm<double>>(matrix.rows[axis]); };
    const auto rows = bitCast<Array<Array<double, 3>, 3>>(inverted({formOf(0), formOf(1), formOf(2)}));

    Affine3<double> inverse{};
    for (int axis = 0; axis < 3; ++axis) {
        Array<double, 4>& row = inverse.rows[axis];
        for (int i = 0; i < 3; ++i) {
            row[i] = rows[axis][i];
            row[3] -= row[i] * matrix.rows[i][3];
        }
        if (!std::all_of(row.items, row.items + 4, [](double number) { return std::isfinite(number); }))
            rejectSingular("M", bitCast<Array<double, 12>>(matrix).items, 3, 4);
    }
    return inverse;
}

/// Takes a pixel and the index of a sample through the slab to a voxel.
Affine3<double> matrixOf(const SliceArguments& slice)
{
    Affine3<double> matrix{};
    for (int axis = 0; axis < 3; ++axis) {
        const double through = slice.samples == 1 ? 0 : slice.through[axis];
        matrix.rows[axis] = {
            {slice.right[axis], slice.down[axis], through, slice.origin[axis] - through * ((slice.samples - 1) / 2.0)}};
    }
    return matrix;
}

/// The positions of a matrix, and how to read there.
std::pair<AffineMapping3, Sampling<3>> through(const Affine3<double>& matrix, const Index3& size,
                                               const VolumeReader& src, const Sampling<3>& sampling)
{
    const AffineMapping3 mapping(matrix, size, sampling.borders.periods(src.voxels().size()));
    return {mapping, atCentres(sampling, mapping.isWhole()).byMatrix()};
}

void requirePoints(const Tensor& points, int fewestDims, const char* name)
{
    requireDims(points, fewestDims, 3, name);
    if (points.type != PixelType{Depth::F32, 3})
        reject(name, toText(points.type), "CV_32FC3");
}

void resampleAt(const VolumeReader& src, const Tensor& target, const Sampling<3>& sampling, const Tensor& points,
                MapKind kind)
{
    const Index3 size = src.voxels().size();
    const MapMapping3 mapping{src.on.copyIfOverlapping(points, target).view<const Array<float, 3>>(), kind, size,
                              sampling.borders.periods(size)};
    src.resample(target, sampling, AnyMapping3(mapping));
}

Sampling<3> ownSampling(const VolumeReader& src)
{
    return src.sampling({FROM_TEXTURE, onAllAxes(FROM_TEXTURE), {}}, "interpolation", use::volumeWarp);
}

} // namespace

void warpAffine3D(const VolumeReader& src, TensorResult& dst, const Affine3<double>& M, const Index3& dsize,
                  const SamplingArguments& arguments)
{
    const Sampling<3> sampling = src.sampling(arguments, "flags", use::volumeWarp, flag::inverseMap);
    const Affine3<double> inverse = hasFlag(arguments.flags, flag::inverseMap) ? M : invertedOrRejected(M);
    const Shape shape = (dsize[0] | dsize[1] | dsize[2]) == 0 ? src.voxels().shape : shapeOf(dsize);
    requireShape(shape, src.resultType(), "dsize");
    const Tensor target = dst.allocate(shape, src.resultType(), sampling.borders.transparent);
    const auto [mapping, byMatrix] = through(inverse, target.size(), src, sampling);
    src.resample(target, byMatrix, mapping);
}

void remap3D(const VolumeReader& src, TensorResult& dst, const Tensor& map, const SamplingArguments& arguments)
{
    const Sampling<3> sampling = src.sampling(arguments, "interpolation", use::volumeWarp, flag::relativeMap);
    requirePoints(map, 3, "map");
    resampleAt(src, dst.allocate(map.shape, src.resultType(), sampling.borders.transparent), sampling, map,
               mapKindOf(arguments.flags));
}

void reslice(const VolumeReader& src, ImageResults& dst, const SliceArguments& slice,
             const SamplingArguments& arguments)
{
    constexpr int maxSamples = 1 << 16;
    requireVoxelDepth(src.depth(), "src's depth");
    const Sampling<3> sampling = src.sampling(arguments, "interpolation", use::volumeWarp);
    requireSize(slice.size, 1, "slice.size");
    if (slice.samples < 1 || slice.samples > maxSamples)
        reject("slice.samples", std::to_string(slice.samples), formatted("from 1 to %d", maxSamples));
    requireOneOf(slice.projection, {Projection::Maximum, Projection::Minimum, Projection::Mean}, "slice.projection",
                 "Maximum, Minimum or Mean");
    const Slab slab{slice.samples, slice.projection, slice.window.has_value(),
                    slice.window ? windowCurve(*slice.window) : WindowCurve{}};

    const Image shape{nullptr, 0, slice.size, slice.window ? PixelType{Depth::U8} : src.resultType()};
    const Tensor target = Tensor::of(dst.allocate(shape, sampling.borders.transparent)[0]);
    const auto [mapping, byMatrix] =
        through(matrixOf(slice), {{slice.size.width, slice.size.height, slice.samples}}, src, sampling);
    src.on.run(SliceJob{{src.source(byMatrix, target), src.finishFor(target), mapping}, slab});
}

void sample(const VolumeReader& src, const Tensor& points, TensorResult& values)
{
    requirePoints(points, 2, "points");
    resampleAt(src, values.allocate(points.shape, {Depth::F32}, false), ownSampling(src), points,
               src.texture()->settings().normalizedCoordinates ? MapKind::Normalized : MapKind::Absolute);
}

Texture3DView viewOf(const VolumeReader& src)
{
    const Sampling<3> sampling = ownSampling(src);
    const Rule rule = sampling.filter.rule;
    if (rule == Rule::Spline && src.depth() == Depth::S32)
        reject("the texture", "a spline of CV_32S", "of another depth, as a view works in floats");
    const TextureFilter filter = rule == Rule::Nearest      ? TextureFilter::Point
                                 : rule == Rule::Spline     ? TextureFilter::Spline
                                 : rule == Rule::Vote       ? TextureFilter::Vote
                                 : sampling.filter.hardware ? TextureFilter::Hardware
                                                            : TextureFilter::Linear;
    return {src.source(sampling, {}).hardwareSampler(), filter, src.texture()->settings().normalizedCoordinates,
            src.readScale()};
}

} // namespace cv::xcuda::core
