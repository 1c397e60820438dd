#pragma once

#include "separable/banded_mma.cuh"
#include "separable/banded_tile.cuh"

// The banded passes on integers, by matrix instructions. Those multiply single bytes, so a wider number is split into
// limbs of eight bits, of which only the highest has a sign. The sums are exact, and so equal the CPU's.

namespace cv::xcuda::core::bytes {

/// One limb of the weights of a group's results, for one step.
constexpr int fragmentBytes = groupResults * stepTaps;

/// Where a tile's band has the weights of a group.
template <int Axis>
struct TileFragments {
    static constexpr int results = groupResults;
    static constexpr int grain = Axis == alongX ? quad : 1;

    __device__ static int placeOfResult(int result) { return result * stepTaps; }
    __device__ static int placeOfTap(int tap) { return Axis == alongX ? tap : placeOfRow(tap); }
};

/// Where a stream's band has the weights of a group. They are the instructions' lines, and the pixels their weights.
template <int Axis, bool OfFourChannels = false>
struct StreamFragments {
    static constexpr int results = streamResults;
    static constexpr int grain = Axis == alongX ? 1 : stepTaps;

    /// Going across, results are so placed that a lane ends with four neighbours.
    __device__ static int placeOfResult(int result)
    {
        const int line = Axis == alongX ? (result >> 2) * 2 + (result & 1) + (result & 2) * 4 : result;
        return (line & 7) * 32 + (line >> 3) * 4;
    }

    __device__ static int placeOfTap(int tap)
    {
        if constexpr (Axis == alongY) // As placeOfRow.
            return (tap & 6) * 4 + (tap & 8) / 4 + (tap & 1);
        else
            return OfFourChannels ? (tap & 3) * 8 + (tap >> 2) : tap + (tap & 12);
    }
};

/// Writes a band as fragments for the matrix instructions. Threads that are over share a result's taps.
template <class Fragments, class Arithmetic>
__device__ __forceinline__ void fillBand(const Arithmetic& arithmetic, const AxisWeights& weights, const Band band)
{
    constexpr int limbs = Arithmetic::weightBytes;
    constexpr unsigned each = Fragments::results;
    const int results = band.results.size();
    const int groupBytes = band.taps * limbs * each;
    clearShared(band.weights, int((results + each - 1) / each) * groupBytes);

    const int shareBits = Arithmetic::takes(Rule::Taps) ? 0 : greater(__clz(results - 1) - __clz(bandedThreads - 1), 0);
    const int sharer = int(threadIdx.x) & ((1 << shareBits) - 1);
    XCUDEV_NO_UNROLL
    for (int result = int(threadIdx.x >> shareBits); result < results; result += bandedThreads >> shareBits) {
        const int group = int(result / each);
        const int last = lesser<int>((group + 1) * each, results) - 1;
        const Range read = Range{band.span(group * each).begin, band.span(last).end}.within(band.chunk);
        const int start = band.chunk.begin + ((read.begin - band.chunk.begin) & -Fragments::grain);
        if (result == last && sharer == 0)
            inShared<GroupSteps>(band.groups + group * int(sizeof(GroupSteps))) = {
                start - band.chunk.begin, greater((read.end - start + stepTaps - 1) >> 4, 1)};

        const int own = band.weights + group * groupBytes + Fragments::placeOfResult(int(result % each));
        const auto put = [&](int pixel, int weight) {
            const int place = own + ((pixel - start) >> 4) * limbs * each * stepTaps +
                              Fragments::placeOfTap((pixel - start) & (stepTaps - 1));
            XCUDEV_UNROLL
            for (int limb = 0; limb < limbs; ++limb)
                inShared<uint8_t>(place + limb * each * stepTaps) = uint8_t(weight >> 8 * limb);
        };
        const Span span = band.span(result);
        const Range wanted = span.within(band.chunk);
        weights.forEachWeight(arithmetic, band.results.begin + result, span, {wanted.begin + sharer, wanted.end},
                              1 << shareBits, put);
    }
}

/// Joins the sums of each limb, from the highest down.
template <int Limbs>
__device__ __forceinline__ Sums joinLimbs(const Array<Sums, Limbs>& limbs)
{
    Sums sums = limbs[Limbs - 1];
    XCUDEV_UNROLL
    for (int limb = Limbs - 2; limb >= 0; --limb) {
        XCUDEV_UNROLL
        for (int i = 0; i < 4; ++i)
            sums[i] = sums[i] * 256 + limbs[limb][i];
    }
    return sums;
}

/// The sums of a group's results in a unit of lines, for N channels: In values, times weights of so many limbs.
template <int Along, class In, int WeightLimbs, int N>
class UnitSums {
    static constexpr int inLimbs = sizeof(In);
    static constexpr int limbs = inLimbs + WeightLimbs - 1;

public:
    template <int Steps>
    using Weights = Array<Array<uint32_t, Steps>, WeightLimbs>;

    /// `from` is this lane's place in the first fragment.
    template <int Steps>
    __device__ __forceinline__ static Weights<Steps> loadWeights(int from)
    {
        Weights<Steps> weights;
        XCUDEV_UNROLL
        for (int i = 0; i < Steps * WeightLimbs; ++i)
            weights[i % WeightLimbs][i / WeightLimbs] = inShared<uint32_t>(from + i * fragmentBytes);
        return weights;
    }

    __device__ __forceinline__ UnitSums(const TileShape& in, int channels, const Sums& start)
        : in_(in), limbStep_(channels * wordBytes)
    {
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            sums_[c] = {{start}};
    }

    template <int Steps, int Limb = 0>
    __device__ __forceinline__ void add(int from, const Weights<Steps>& weights)
    {
        constexpr bool isSigned = std::is_signed_v<In> && Limb == inLimbs - 1;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            const auto lines = loadLines<Steps>(from + Limb * limbStep_ + c * wordBytes);
            XCUDEV_UNROLL
            for (int limb = 0; limb < WeightLimbs - 1; ++limb)
                multiplyAdd<isSigned, false>(sums_[c][Limb + limb], lines, weights[limb]);
            multiplyAdd<isSigned, true>(sums_[c][Limb + WeightLimbs - 1], lines, weights[WeightLimbs - 1]);
        }
        if constexpr (Limb + 1 < inLimbs)
            add<Steps, Limb + 1>(from, weights);
    }

    __device__ __forceinline__ Sums joined(int channel) const { return joinLimbs(sums_[channel]); }

private:
    template <int Steps>
    __device__ __forceinline__ Array<uint32_t, 2 * Steps> loadLines(int from) const
    {
        if constexpr (Along == alongY) {
            // Turing wants an address in the tile also from the lanes that one step has no row for.
            return loadColumns<Steps>(
                &inShared<uint8_t>(from - (Steps == 1 ? int(threadIdx.x & stepTaps) * in_.rowStep : 0)));
        } else {
            Array<uint32_t, 2 * Steps> lines;
            XCUDEV_UNROLL
            for (int i = 0; i < 2 * Steps; ++i)
                lines[i] = inShared<uint32_t>(from + i % 2 * (unitLines / 2) * in_.rowStep + i / 2 * in_.columnStep);
            return lines;
        }
    }

    TileShape in_;
    int limbStep_;
    Array<Array<Sums, limbs>, N> sums_;
};

/// Stores a lane's four results of one channel, which are two neighbours in each of two rows.
template <int Along, class Out, class Round>
__device__ __forceinline__ void storeResults(int to, int rowStep, int limbStep, const Sums& sums, const Round& round)
{
    XCUDEV_UNROLL
    for (int row = 0; row < 2; ++row) {
        const int left = round(sums[Along == alongX ? 2 * row : row]);
        const int right = round(sums[Along == alongX ? 2 * row + 1 : row + 2]);
        const int place = to + row * (Along == alongX ? unitLines / 2 : 1) * rowStep;
        if constexpr (sizeof(Out) == 1) {
            inShared<uint16_t>(place) = uint16_t(packSaturated(left, right));
        } else {
            inShared<uint16_t>(place) = uint16_t(__byte_perm(left, right, 0x40));
            inShared<uint16_t>(place + limbStep) = uint16_t(__byte_perm(left, right, 0x51));
        }
    }
}

/// Filters so many lines along an axis. With a number of `Channels`, those are taken together, and there is one chunk.
template <int Along, class In, class Out, int WeightLimbs, int Channels, class Round>
__device__ __forceinline__ void pass(const Band& band, TileShape in, TileShape out, int lines, int channels,
                                     const Round round)
{
    constexpr int together = greater(Channels, 1);
    constexpr bool across = Along == alongX;
    using Unit = UnitSums<Along, In, WeightLimbs, together>;
    if constexpr (Channels != anyChannels) {
        channels = Channels;
        in.columnStep = TileShape::blockBytes(Channels, sizeof(In));
        out.columnStep = TileShape::blockBytes(Channels, sizeof(Out));
    }
    const int lane = int(threadIdx.x % lanes);
    const int groups = (band.results.size() + groupResults - 1) >> 3;
    const int units = (lines + unitLines - 1) >> 4;
    const int shareBits = greater(__clz(groups - 1) - __clz(bandedWarps - 1), 0); // Of few groups, warps share each.
    const int firstUnit = warpInBlock() & ((1 << shareBits) - 1);
    const int inUnit = across ? unitLines * in.rowStep : in.columnStep;
    const int outUnit = across ? unitLines * out.rowStep : out.columnStep;
    const Sums half{{Round::half, Round::half, Round::half, Round::half}};

    XCUDEV_NO_UNROLL
    for (int group = warpInBlock() >> shareBits; group < groups; group += bandedWarps >> shareBits) {
        const auto [start, steps] = inShared<GroupSteps>(band.groups + group * int(sizeof(GroupSteps)));
        const int weights = band.weights + group * band.taps * WeightLimbs * groupResults + lane * 4;
        const int result = group * groupResults + lane % 4 * 2;
        const int source = (across ? in.at<uint8_t>(start + lane % 4 * 4, lane / 4) : in.at<uint8_t>(0, start + lane)) +
                           firstUnit * inUnit;
        const int target =
            (across ? out.at<uint8_t>(result, lane / 4) : out.at<uint8_t>(lane / 4 * 2, result)) + firstUnit * outUnit;
        const auto forEachUnit = [&](const auto& work) {
            int from = source, to = target;
            XCUDEV_NO_UNROLL
            for (int unit = firstUnit; unit < units;
                 unit += 1 << shareBits, from += inUnit << shareBits, to += outUnit << shareBits)
                work(from, to, unit);
        };
        const auto store = [&](int to, const Unit& sums) {
            XCUDEV_UNROLL
            for (int c = 0; c < together; ++c)
                storeResults<Along, Out>(to + c * wordBytes, out.rowStep, channels * wordBytes, sums.joined(c), round);
        };
        const auto withKeptWeights = [&](auto count) {
            const auto kept = Unit::template loadWeights<count.value>(weights);
            forEachUnit([&](int from, int to, int /*unit*/) {
                Unit sums(in, channels, half);
                sums.template add<count.value>(from, kept);
                store(to, sums);
            });
        };
        const auto addAllSteps = [&, steps = steps](Unit& sums, int from) {
            const int stepBytes = across ? in.columnStep : stepTaps * in.rowStep;
            int fragments = weights;
            XCUDEV_NO_UNROLL
            for (int left = steps; left > 1;
                 left -= 2, from += 2 * stepBytes, fragments += 2 * WeightLimbs * fragmentBytes)
                sums.template add<2>(from, Unit::template loadWeights<2>(fragments));
            if (steps % 2 != 0)
                sums.template add<1>(from, Unit::template loadWeights<1>(fragments));
        };

        if constexpr (Channels == anyChannels) {
            forEachUnit([&](int from, int to, int unit) {
                XCUDEV_NO_UNROLL
                for (int c = 0; c < channels; ++c) {
                    const int index = (unit * groups + group) * channels + c;
                    auto& partial = inShared<Quad<int>>(band.partialSums + (index * lanes + lane) * int(sizeof(Sums)));
                    Unit sums(in, channels, band.isFirst ? half : partial);
                    addAllSteps(sums, from + c * wordBytes);
                    if (band.isLast)
                        store(to + c * wordBytes, sums);
                    else
                        partial = {sums.joined(0)};
                }
            });
        } else if (steps == 1) {
            withKeptWeights(std::integral_constant<int, 1>());
        } else if (steps == 2) {
            withKeptWeights(std::integral_constant<int, 2>());
        } else {
            forEachUnit([&](int from, int to, int /*unit*/) {
                Unit sums(in, channels, half);
                addAllSteps(sums, from);
                store(to, sums);
            });
        }
    }
}

} // namespace cv::xcuda::core::bytes
