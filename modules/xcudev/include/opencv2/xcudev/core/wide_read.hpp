#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

namespace cv::xcudev {

/// The widest unit that one instruction moves.
using Word = uint4;
constexpr int wordBytes = sizeof(Word);

/// How far an address lies past a multiple of `alignment`.
XCUDEV_INLINE int misalignment(const void* address, unsigned alignment)
{
#ifdef __CUDA_ARCH__
    if (__isShared(address)) // Known when compiling; spares widening the address.
        return static_cast<int>(unsigned(__cvta_generic_to_shared(address)) % alignment);
#endif
    return static_cast<int>(reinterpret_cast<uintptr_t>(address) % alignment);
}

/// The bytes of a V as the widest integers that divide it, for moving it at an address aligned to them.
template <class V>
using WideUnit =
    std::conditional_t<sizeof(V) % 16 == 0, uint4, std::conditional_t<sizeof(V) % 8 == 0, uint2, uint32_t>>;

template <class V>
using WideUnits = Array<WideUnit<V>, sizeof(V) / sizeof(WideUnit<V>)>;

template <class V>
constexpr bool isMadeOfBytes = alignof(V) == 1;

template <int N>
inline constexpr bool isMadeOfBytes<Pixel<uint8_t, N>> = true;

template <class T, int N>
inline constexpr bool isMadeOfBytes<Array<T, N>> = isMadeOfBytes<T>;

/// The leading bytes of 32-bit parts, as a V.
template <class V, int Parts>
XCUDEV_INLINE V unpack(const Array<uint32_t, Parts>& parts)
{
#ifdef __CUDA_ARCH__
    if constexpr (isMadeOfBytes<V>) {
        // One instruction a byte, where the compiler would shift and mask.
        Array<uint8_t, sizeof(V)> bytes;
        XCUDEV_UNROLL
        for (int i = 0; i < int(sizeof(V)); ++i) {
            const uint32_t byte = __dp4a(parts[i / 4], 1U << i % 4 * 8, 0U);
            __builtin_assume(byte <= UINT8_MAX);
            bytes[i] = static_cast<uint8_t>(byte);
        }
        return bitCast<V>(bytes);
    }
#endif
    return bitCast<V>(parts);
}

/// `target = value`, which keeps the compiler from taking four bytes apart only to join them again.
template <class P>
XCUDEV_INLINE void assignWhole(P& target, const P& value)
{
    if constexpr (sizeof(P) == 4 && alignof(P) == 4)
        reinterpret_cast<uint32_t&>(target) = bitCast<uint32_t>(value);
    else
        target = value;
}

/// The most bytes that a wide read touches on either side of its value.
constexpr int wideReadOverhang = 6;

/// The first Bytes bytes at any address, in 32-bit parts. The GPU reads them with aligned loads and shifts instead of
/// a load a byte, so the `wideReadOverhang` bytes around them must be readable.
template <int Bytes, int Alignment = 1>
XCUDEV_INLINE Array<uint32_t, ceilDiv(Bytes, 4)> readParts(const uint8_t* address)
{
    Array<uint32_t, ceilDiv(Bytes, 4)> parts{};
#ifdef __CUDA_ARCH__
    // Only the low five bits of a shift count.
    const auto read = [&](const void* start, unsigned shift) {
        const auto* aligned = static_cast<const uint32_t*>(start);
        XCUDEV_UNROLL
        for (int i = 0; 4 * i < Bytes; ++i)
            parts[i] =
                __funnelshift_r(aligned[i], Alignment < 4 && 4 * i + Alignment < Bytes ? aligned[i + 1] : 0, shift);
    };
    if constexpr (Alignment >= 4) {
        read(address, 0);
    } else if (__isShared(address)) {
        const auto place = unsigned(__cvta_generic_to_shared(address));
        read(__cvta_shared_to_generic(place & ~3U), 8 * place);
    } else {
        const int offset = misalignment(address, 4);
        read(address - offset, 8 * offset);
    }
#else
    memcpy(&parts, address, Bytes);
#endif
    return parts;
}

/// Reads a value at any address, as readParts does.
template <class V>
XCUDEV_INLINE V readWide(const uint8_t* address)
{
    return unpack<V>(readParts<sizeof(V)>(address));
}

/// As readWide, for a value of whole 32-bit parts, with wider loads where its address allows them.
template <class V>
XCUDEV_INLINE V readWidest(const uint8_t* address)
{
    Array<uint32_t, sizeof(V) / 4> parts;
    if (misalignment(address, sizeof(WideUnit<V>)) == 0) {
        const WideUnits<V> units = *reinterpret_cast<const WideUnits<V>*>(address);
        parts = bitCast<decltype(parts)>(units);
    } else {
        parts = readParts<sizeof(V)>(address);
    }
    return unpack<V>(parts);
}

} // namespace cv::xcudev
