#pragma once

#include "separable/banded_state.cuh"

namespace cv::xcuda::core {

/// Copies a strip of a frame to a ring in shared memory, a block of 16 rows at a time. Each row keeps its place in a
/// word.
class RowBlocks {
public:
    /// `area` counts bytes across. Nothing is read from `end` on.
    __device__ __forceinline__ RowBlocks(const Frame& frame, const Area& area, const uint8_t* end,
                                         const TileShape& ring, int stages)
        : blockStep_(stepTaps * frame.step), stageBytes_(ring.columnStep), ringBytes_(stages * ring.columnStep),
          isDeep_(stages > 2)
    {
        const int row = int(threadIdx.x / sharers), sharer = int(threadIdx.x % sharers);
        const uint8_t* first = frame.bytes(area.x, area.y + row);
        const int lead = misalignment(first, wordBytes);
        from_ = first - lead + sharer * wordBytes;
        bytes_ = lead + area.width - sharer * wordBytes;
        to_ = ring.offset + row * ring.rowStep + sharer * wordBytes;
        rowsLeft_ = area.height - row;
        const uint8_t* last = frame.bytes(area.x + area.width - 1, area.y + area.height - 1);
        clipsLastRow_ = last - misalignment(last, wordBytes) + wordBytes > end;
        startBlock();
        if (isDeep_)
            startBlock();
    }

    /// Waits for the next block, and gives its offset in the ring. The one before it is then overwritten.
    __device__ __forceinline__ int next()
    {
        isDeep_ ? __pipeline_wait_prior(1) : __pipeline_wait_prior(0);
        __syncthreads();
        startBlock();
        return filling_;
    }

private:
    static constexpr int sharers = bandedThreads / stepTaps;

    __device__ __forceinline__ void startBlock()
    {
        constexpr int apart = sharers * wordBytes, usual = 5;
        const int wanted = rowsLeft_ > (clipsLastRow_ ? stepTaps : 0) ? bytes_ : 0;
        const auto copy = [&](int at) {
            __pipeline_memcpy_async(&inShared<Word>(to_ + filling_ + at), inGlobalMemory(from_ + at), wordBytes);
        };
        XCUDEV_UNROLL
        for (int at = 0; at < usual * apart; at += apart)
            if (at < wanted)
                copy(at);
        XCUDEV_NO_UNROLL
        for (int at = usual * apart; at < wanted; at += apart)
            copy(at);
        if (clipsLastRow_ && rowsLeft_ > 0) {
            XCUDEV_NO_UNROLL
            for (int at = wanted; at < bytes_; at += apart)
                xcudev::detail::SharedWord{&inShared<uint8_t>(to_ + filling_ + at)} =
                    xcudev::detail::ClippedWord{inGlobalMemory(from_ + at), 0, bytes_ - at};
        }
        __pipeline_commit();
        from_ += blockStep_;
        rowsLeft_ -= stepTaps;
        filling_ = filling_ + stageBytes_ == ringBytes_ ? 0 : filling_ + stageBytes_;
    }

    const uint8_t* from_;
    size_t blockStep_;
    int bytes_, to_, rowsLeft_;
    int stageBytes_, ringBytes_, filling_ = 0;
    bool isDeep_, clipsLastRow_;
};

/// While it lives, a value waits in local memory. Otherwise a call that needs its registers makes the compiler spill
/// them throughout the loop around that call.
template <class T>
class Parked {
    using Words = Array<uint32_t, sizeof(T) / sizeof(uint32_t)>;

public:
    __device__ __forceinline__ explicit Parked(T& value) : value_(value)
    {
        const auto words = bitCast<Words>(value);
        XCUDEV_UNROLL
        for (size_t i = 0; i < sizeof(T) / sizeof(uint32_t); ++i)
            words_[i] = words[i];
    }

    Parked(const Parked&) = delete;
    Parked& operator=(const Parked&) = delete;

    __device__ __forceinline__ ~Parked()
    {
        Words words;
        XCUDEV_UNROLL
        for (size_t i = 0; i < sizeof(T) / sizeof(uint32_t); ++i)
            words[i] = words_[i];
        memcpy(static_cast<void*>(&value_), &words, sizeof(T));
    }

private:
    T& value_;
    volatile uint32_t words_[sizeof(T) / sizeof(uint32_t)];
};

/// Both passes on pixels of N bytes, with a warp to each 16 columns of the result.
///
/// The warp walks down them. What the first pass leaves in a lane is what that lane needs for the second, whose results
/// go straight to the finish. So the only barrier is for the source's rows.
template <class State, int N>
class ByteStream {
    using Arithmetic = typename State::Arithmetic;
    using Between = typename State::Between;
    using Sums = bytes::Sums;
    static constexpr int weightLimbs = Arithmetic::weightBytes, betweenLimbs = sizeof(Between);
    static constexpr int fragmentBytes = streamResults * stepTaps;
    static constexpr int slotBytes = N * betweenLimbs * fragmentBytes;

    template <int Steps>
    using Weights = Array<Array<uint32_t, 2 * Steps>, weightLimbs>;

public:
    __device__ __attribute__((noinline)) static void run()
    {
        const State& s = State::get();
        XCUDEV_NO_UNROLL
        for (int x = s.own[alongX].begin; x < s.own[alongX].end; x += s.tile[alongX]) {
            ByteStream().makeStrip(s.own[alongX].part(x, s.tile[alongX]));
            __syncthreads();
        }
    }

private:
    __device__ __forceinline__ void makeStrip(Range columns)
    {
        const State& s = State::get();
        const Range rows = s.own[alongY];
        const Range pixels = State::sourcesOf(alongX, columns), lines = State::sourcesOf(alongY, rows);
        const Area source{(s.item.axes[alongX].boxStart + pixels.begin) * N, s.item.axes[alongY].boxStart + lines.begin,
                          pixels.size() * N, lines.size()};
        staging::prefetchArea(s.frame, {source.x, source.y, source.width, lesser(source.height, 2 * stepTaps)});
        State::template fillBand<alongX>(columns, pixels);
        State::template fillBand<alongY>(rows.part(rows.begin, s.tile[alongY]), lines);
        awaitEarlierWork();
        RowBlocks blocks(s.frame, source, endOf(s.frame, N), s.staged, s.stages);
        __syncthreads();

        const int left = columns.begin + warpInBlock() * streamResults;
        const bool hasColumns = left < columns.end;
        if (hasColumns)
            prepareAcross(source);
        ring_ = s.between.offset + warpInBlock() * s.between.rowStep + lane() * 4;
        ringBytes_ = s.slots * slotBytes;
        toRed_ = N < 3 ? 0 : s.finish.swapped(0) * betweenLimbs * fragmentBytes;
        const int x = s.item.corner[alongX] + left + lane() % 4 * quad;
        const int count = columns.end - left - lane() % 4 * quad;
        const storing::QuadStore<N> store(s.finish, x);
        const size_t step = s.finish.rowStep;
        uint8_t* target = s.finish.address(x, s.item.corner[alongY] + rows.begin + lane() / 4, 0);
        // Three lanes of four store 16 bytes each, where four would store 12.
        const bool inWords =
            N == 3 &&
            __all_sync(allLanes, store.isPlain() && count >= quad &&
                                     (misalignment(target - lane() % 4 * 12, wordBytes) | step % wordBytes) == 0);

        // Each is one register, where the compiler would keep all that it follows from.
        int way = inWords ? 0 : store.suits() && count >= quad ? 1 : count > 0 ? 2 : 3;
        int rowsLeft = rows.size() - lane() / 4;
        pin(way);
        int filtered = 0, newest = 0;
        XCUDEV_NO_UNROLL
        for (int y = rows.begin, group = 0; y < rows.end; y += streamResults, ++group) {
            if (group * streamResults == s.tile[alongY]) {
                __syncthreads();
                const Parked<ByteStream> self(*this);
                const Parked<RowBlocks> copying(blocks);
                State::template fillBand<alongY>(rows.part(y, s.tile[alongY]), State::sourcesOf(alongY, rows));
                __syncthreads();
                group = 0;
            }
            const auto [start, steps] = inShared<GroupSteps>(s.groups[alongY] + group * int(sizeof(GroupSteps)));
            XCUDEV_NO_UNROLL
            for (; filtered < start + steps * stepTaps; filtered += stepTaps, newest = nextSlot(newest)) {
                const int block = blocks.next();
                if (hasColumns)
                    filterAcross(block, ring_ + newest);
            }
            if (!hasColumns)
                continue;
            const int oldest = newest - (filtered - start) / stepTaps * slotBytes;
            const auto results =
                filterDown(s.bands[alongY] + group * s.bandTaps[alongY] * weightLimbs * streamResults + lane() * 8,
                           oldest + (oldest < 0 ? ringBytes_ : 0), steps);
            XCUDEV_UNROLL
            for (int half = 0; half < 2; ++half, target += streamResults / 2 * step, rowsLeft -= streamResults / 2) {
                if (way == 0)
                    storeInWords(target, results[half], rowsLeft > 0);
                else if (rowsLeft > 0 && way == 1)
                    store(s.finish, target, results[half]);
                else if (rowsLeft > 0 && way == 2)
                    storeEach(target, results[half], count);
            }
        }
    }

    __device__ __forceinline__ static int lane() { return int(threadIdx.x % lanes); }
    __device__ __forceinline__ int nextSlot(int slot) const
    {
        return slot + slotBytes == ringBytes_ ? 0 : slot + slotBytes;
    }

    template <int Pass, class Round>
    __device__ __forceinline__ static Sums startOf(const Round& /*round*/)
    {
        return Round::half == 0 ? Sums{}
                                : bitCast<Sums>(int4{reinterpret_cast<const int4&>(State::get().halves[Pass])});
    }

    template <int Steps>
    __device__ __forceinline__ static Weights<Steps> loadWeights(int from)
    {
        Weights<Steps> weights;
        XCUDEV_UNROLL
        for (int i = 0; i < Steps * weightLimbs; ++i) {
            const uint2 pair = inShared<uint2>(from + i * fragmentBytes);
            weights[i % weightLimbs][i / weightLimbs * 2] = pair.x;
            weights[i % weightLimbs][i / weightLimbs * 2 + 1] = pair.y;
        }
        return weights;
    }

    /// Adds the products of each limb of some weights to the sums from `First` on.
    template <int First, bool IsSigned, int Steps, int Limbs>
    __device__ __forceinline__ static void add(Array<Sums, Limbs>& sums, const Weights<Steps>& weights,
                                               const Array<uint32_t, Steps>& values)
    {
        XCUDEV_UNROLL
        for (int limb = 0; limb < weightLimbs - 1; ++limb)
            bytes::multiplyAdd<false, IsSigned>(sums[First + limb], weights[limb], values);
        bytes::multiplyAdd<true, IsSigned>(sums[First + weightLimbs - 1], weights[weightLimbs - 1], values);
    }

    __device__ __forceinline__ void prepareAcross(const Area& source)
    {
        const State& s = State::get();
        const GroupSteps group = inShared<GroupSteps>(s.groups[alongX] + warpInBlock() * int(sizeof(GroupSteps)));
        steps_ = __shfl_sync(allLanes, group.steps, 0);
        weights_ = s.bands[alongX] + warpInBlock() * s.bandTaps[alongX] * weightLimbs * streamResults + lane() * 8;
        firstWeights_ = steps_ > 1 ? loadWeights<2>(weights_) : Weights<2>{};
        lastWeights_ = loadWeights<1>(weights_ + (steps_ > 2 ? 2 : 0) * weightLimbs * fragmentBytes);
        XCUDEV_UNROLL
        for (int half = 0; half < 2; ++half) {
            const int row = lane() / 4 + half * stepTaps / 2;
            const int place = misalignment(s.frame.bytes(source.x, source.y + row), wordBytes) +
                              (group.start + lane() % 4 * (N == 4 ? 1 : quad)) * N;
            pixels_[half] = s.staged.offset + row * s.staged.rowStep + (place & -4);
            shift_ = 8 * place;
        }
    }

    /// A lane's four pixels of a step, as a word for each channel.
    __device__ __forceinline__ Array<uint32_t, N> loadPixels(int from) const
    {
        Array<uint32_t, N> words;
        XCUDEV_UNROLL
        for (int i = 0; i < N; ++i)
            words[i] = N == 4 ? inShared<uint32_t>(from + i * wordBytes)
                              : __funnelshift_r(inShared<uint32_t>(from + 4 * i), inShared<uint32_t>(from + 4 * i + 4),
                                                shift_);
        return staging::splitChannels<N>(words);
    }

    __device__ __forceinline__ void filterAcross(int block, int slot) const
    {
        if (steps_ == 1)
            filterAcross<1>(block, slot);
        else if (steps_ == 2)
            filterAcross<2>(block, slot);
        else if (steps_ == State::keptSteps)
            filterAcross<State::keptSteps>(block, slot);
        else
            filterAcross<State::keptSteps + 1>(block, slot);
    }

    /// With more `Steps` than are kept, their number is any.
    template <int Steps>
    __device__ __forceinline__ void filterAcross(int block, int slot) const
    {
        constexpr int stepBytes = stepTaps * N;
        const auto round = State::get().arithmetic.roundFirst;
        Array<Array<uint32_t, 2>, N> later{};
        XCUDEV_UNROLL
        for (int half = 1; half >= 0; --half) {
            const int from = block + pixels_[half];
            const Sums start = startOf<0>(round);
            Array<Array<Sums, weightLimbs>, N> sums;
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                sums[c] = {{start}};
            const auto addStep = [&](int step, const Weights<1>& weights) {
                const Array<uint32_t, N> pixels = loadPixels(from + step * stepBytes);
                XCUDEV_UNROLL
                for (int c = 0; c < N; ++c)
                    add<0, false, 1>(sums[c], weights, {{pixels[c]}});
            };
            if constexpr (Steps > 1) {
                const Array<uint32_t, N> first = loadPixels(from), second = loadPixels(from + stepBytes);
                XCUDEV_UNROLL
                for (int c = 0; c < N; ++c)
                    add<0, false, 2>(sums[c], firstWeights_, {{first[c], second[c]}});
            }
            if constexpr (Steps != 2)
                addStep(Steps == 1 ? 0 : 2, lastWeights_);
            XCUDEV_NO_UNROLL
            for (int step = State::keptSteps; Steps > State::keptSteps && step < steps_; ++step)
                addStep(step, loadWeights<1>(weights_ + step * weightLimbs * fragmentBytes));

            // A word has two rows of each half, for one of the lane's two columns.
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c) {
                const Sums joined = bytes::joinLimbs(sums[c]);
                XCUDEV_UNROLL
                for (int column = 0; column < 2; ++column) {
                    const int upper = round(joined[2 * column]), lower = round(joined[2 * column + 1]);
                    const int to = slot +
                                   (c == 0   ? toRed_
                                    : c == 2 ? -toRed_
                                             : 0) +
                                   c * betweenLimbs * fragmentBytes + column * lanes * 4;
                    const uint32_t pair = betweenLimbs == 1 ? packSaturated(upper, lower, later[c][column])
                                                            : __byte_perm(upper, lower, 0x5410);
                    if (half == 1) {
                        later[c][column] = pair;
                    } else if constexpr (betweenLimbs == 1) {
                        inShared<uint32_t>(to) = pair;
                    } else {
                        inShared<uint32_t>(to) = __byte_perm(pair, later[c][column], 0x6420);
                        inShared<uint32_t>(to + fragmentBytes) = __byte_perm(pair, later[c][column], 0x7531);
                    }
                }
            }
        }
    }

    /// A lane's quads in its two rows, with a word for each of the result's channels.
    __device__ __forceinline__ Array<Array<uint32_t, N>, 2> filterDown(int weights, int slot, int steps) const
    {
        const auto round = State::get().arithmetic.roundSecond;
        Array<Array<uint32_t, N>, 2> results{};
        XCUDEV_UNROLL
        for (int column = 1; column >= 0; --column) {
            const Sums start = startOf<1>(round);
            Array<Array<Sums, weightLimbs + betweenLimbs - 1>, N> sums;
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                sums[c] = {{start}};
            const auto addStep = [&](int from, int own) {
                const Weights<1> loaded = loadWeights<1>(from);
                XCUDEV_UNROLL
                for (int c = 0; c < N; ++c) {
                    const int values = ring_ + own + c * betweenLimbs * fragmentBytes + column * lanes * 4;
                    add<0, false, 1>(sums[c], loaded, {{inShared<uint32_t>(values)}});
                    if constexpr (betweenLimbs == 2)
                        add<1, std::is_signed_v<Between>, 1>(sums[c], loaded,
                                                             {{inShared<uint32_t>(values + fragmentBytes)}});
                }
            };
            addStep(weights, slot);
            XCUDEV_NO_UNROLL
            for (int step = 1, own = slot; step < steps; ++step) {
                own = nextSlot(own);
                addStep(weights + step * weightLimbs * fragmentBytes, own);
            }
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c) {
                const Sums joined = bytes::joinLimbs(sums[c]);
                XCUDEV_UNROLL
                for (int row = 0; row < 2; ++row)
                    results[row][c] =
                        packSaturated(round(joined[2 * row]), round(joined[2 * row + 1]), results[row][c]);
            }
        }
        return results;
    }

    __device__ __forceinline__ static void storeInWords(uint8_t* target, const Array<uint32_t, N>& planes, bool exists)
    {
        if constexpr (N == 3) {
            const Array<uint32_t, N> own = storing::joinChannels<N>(planes);
            const int place = lane() % 4;
            Array<uint32_t, 2 * N> both;
            XCUDEV_UNROLL
            for (int i = 0; i < N; ++i) {
                both[i] = own[i];
                both[N + i] = __shfl_down_sync(allLanes, own[i], 1);
            }
            const unsigned second = place == 0 ? 0x3210 : 0x7654, third = place < 2 ? 0x3210 : 0x7654;
            const auto pick = [&](int i) {
                return __byte_perm(__byte_perm(both[i], both[i + 1], second), both[i + 2], third);
            };
            const Word word{pick(0), pick(1), pick(2), pick(3)};
            if (exists && place < N)
                *reinterpret_cast<Word*>(inGlobalMemory(target + 4 * place)) = word;
        }
    }

    __device__ __attribute__((noinline)) static void storeEach(uint8_t* target, Array<uint32_t, N> planes, int count)
    {
        storing::storeEach<N>(State::get().finish, target, planes, count);
    }

    Weights<2> firstWeights_{};
    Weights<1> lastWeights_{}; ///< Of the third step, or of the only one.
    int steps_ = 0, weights_ = 0;
    Array<int, 2> pixels_{}; ///< This lane's first, in its two rows of a block.
    unsigned shift_ = 0;
    int ring_ = 0, ringBytes_ = 0;
    int toRed_ = 0; ///< The ring has the result's order of channels.
};

} // namespace cv::xcuda::core
