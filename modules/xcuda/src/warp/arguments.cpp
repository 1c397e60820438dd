#include "warp/arguments.hpp"

#include <array>

namespace cv::xcuda::core {

void rejectSingular(const char* name, const double* numbers, int rows, int columns)
{
    std::string text;
    for (int i = 0; i < rows * columns; ++i)
        text += (i == 0 ? "[" : i % columns == 0 ? "; " : ", ") + toText(numbers[i]);
    reject(name, text + "]", "finite and invertible, unless it is given as the inverse map");
}

Matrices::Matrices(const MatrixArguments& given, const Images& results)
    : given_(given), rows_(rowsOf(given.numbers, 3 * given.rows))
{
    const Image& values = given.numbers.values;
    if (given.numbers.empty() || rows_.items == 0 || !isDepthOfNumbers(rows_.depth))
        reject("M", formatted("%d rows of %d %s", values.size.height, values.size.width, toText(values.type).c_str()),
               formatted("%d rows of 3 numbers, or for a batch a list of such matrices. On the GPU they are CV_32S, "
                         "CV_32F or CV_64F",
                         given.rows));
    requireOneOrEach(rows_.items, results.count(), "M");
    if (given.numbers.onGpu)
        return;

    toSource_.resize(std::max(rows_.items, results.distinctSizes()));
    for (int item = 0; item < int(toSource_.size()); ++item) {
        const Size size = results[item].size;
        toSource_[item] = rows_.toSource(item, given.inverse, size.width, size.height);
        using Nine = std::array<double, 9>;
        const auto numbers = bitCast<Nine>(toSource_[item]);
        if (!given.inverse &&
            !std::all_of(numbers.begin(), numbers.end(), [](double number) { return std::isfinite(number); }))
            rejectSingular(rows_.items > 1 ? itemName("M", item).c_str() : "M",
                           bitCast<Nine>(rows_.matrix(item)).data(), given.rows, 3);
    }
}

Positions Matrices::positions(Execution& on, Size source, const Batch& results) const
{
    return given_.numbers.onGpu
               ? positionsFrom(on, on.list(given_.numbers, rows_, results), given_.inverse, source, results)
               : positionsFrom(on, toSource_, results);
}

Maps::Maps(const Images& xs, const Images& ys, int items) : xs_(xs), ys_(ys), items_(items)
{
    constexpr PixelType single{Depth::F32, 1}, pair{Depth::F32, 2};
    if (xs.count() == 0)
        reject("xmap", "missing or empty", "an image of at least one pixel");
    requireOneOrEach(xs.count(), items, "xmap");
    if (xs.type() == pair) {
        if (ys.count() > 0)
            reject("ymap", "not empty", "empty, as xmap is CV_32FC2");
        return;
    }
    if (xs.type() != single)
        reject("xmap", toText(xs.type()), "CV_32FC1 or CV_32FC2");
    if (ys.count() == 0)
        reject("ymap", "missing or empty", "an image like xmap, as that is CV_32FC1");
    requireOneOrEach(ys.count(), items, "ymap");
    for (int item = 0; item < std::max(xs.distinctSizes(), ys.distinctSizes()); ++item)
        requireShape(ys[item], xs[item].size, single, "ymap");
}

Images Maps::shapes(PixelType type) const
{
    return xs_.count() == items_ ? xs_.reshaped(type) : Images({nullptr, 0, xs_[0].size, type}, items_);
}

Positions Maps::positions(Execution& on, const Images& results, MapKind kind) const
{
    const Batch xs = on.batch(on.copyIfOverlapping(xs_, results));
    const auto ys = ys_.count() > 0 ? on.batch(on.copyIfOverlapping(ys_, results)).channel<const float>(0)
                                    : xs.channel<const float>(1);
    return {MapMapping{xs.channel<const float>(0), ys, kind}};
}

Images warpShapes(const Images& src, Size dsize)
{
    if (dsize == Size())
        return src.reshaped(src.type());
    requireSize(dsize, src.channels(), "dsize");
    return {{nullptr, 0, dsize, src.type()}, src.count()};
}

} // namespace cv::xcuda::core
