#include "data/sampling.hpp"
#include "data/checks.hpp"

namespace cv::xcuda::core {

template <int Dims>
Borders<Dims> parseBorders(const Array<int, 3>& modes, const char* name)
{
    constexpr int isolated = 16; // An ROI's edge is always the image's edge.
    Borders<Dims> borders{};
    borders.transparent = (modes[0] & ~isolated) == border::transparent;
    for (int axis = 0; axis < Dims; ++axis) {
        const int mode = modes[axis] & ~isolated;
        if ((mode < border::constant || mode > border::transparent) && mode != BORDER_FILL)
            reject(name, std::to_string(modes[axis]),
                   "BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_REFLECT_101, "
                   "BORDER_TRANSPARENT or xcuda::BORDER_FILL");
        if ((mode == border::transparent) != borders.transparent)
            reject(name, formatted("%d, %d, %d", modes[0], modes[1], modes[2]),
                   "BORDER_TRANSPARENT along all axes or none");
        // These two are decided by a position alone, and its outer taps still need one of the other five.
        borders.fills[axis] = mode == BORDER_FILL;
        borders.modes[axis] = borders.transparent ? border::reflect101 : borders.fills[axis] ? border::replicate : mode;
    }
    return borders;
}

template <int Dims>
Sampling<Dims> parseSampling(const SamplingArguments& given, const char* flagsName, unsigned use, int mappingFlag,
                             Depth depth)
{
    const Filter filter = parseFilter(flagsName, given.flags, use, mappingFlag);
    if (!filter.isNearest())
        (Dims == 2 ? requireArithmeticDepth : requireVoxelDepth)(depth, "src's depth");
    return {filter, parseBorders<Dims>(given.borderModes, "borderMode"), given.borderValue};
}

template Borders<2> parseBorders(const Array<int, 3>&, const char*);
template Borders<3> parseBorders(const Array<int, 3>&, const char*);
template Sampling<2> parseSampling(const SamplingArguments&, const char*, unsigned, int, Depth);
template Sampling<3> parseSampling(const SamplingArguments&, const char*, unsigned, int, Depth);

SamplingArguments resolved(const SamplingArguments& given, int mappingFlag, const SamplingArguments& own)
{
    const bool ownBorder = std::count(given.borderModes.items, given.borderModes.items + 3, FROM_TEXTURE) == 3;
    SamplingArguments result = ownBorder ? own : given;
    result.flags = (given.flags & ~mappingFlag) == FROM_TEXTURE ? own.flags | (given.flags & mappingFlag) : given.flags;
    return result;
}

} // namespace cv::xcuda::core
