#pragma once

// The sizes of blocks and tiles, measured on an H200. None of them changes an exact result.

namespace cv::xcuda::tuning {

// Counting values for percentiles.
constexpr int countWidth = 512;
constexpr int countHeight = 32;

// Resizing with a fixed number of taps. More rows spread a thread's set-up; a smaller tile lets more blocks run.
constexpr int walkThreads = 128;
constexpr int walkMaxRows = 32;
constexpr int walkMinRows = 4;
constexpr int walkTileBytes = 16000;
constexpr int walkBlocksWanted = 512;

// Resizing with spans: a warp to a row.
constexpr int spanThreads = 256;
constexpr int spanRows = 8;
constexpr int spanChunkBytes = 2048;

// Warping by a matrix. The stage holds a tile's source at any angle, for cubic taps at a scale of 1.
constexpr int warpThreads = 128;
constexpr int warpBatch = 8;
constexpr int warpStageBytes = 21 * 1024;

// Resampling with each thread on its own.
constexpr int gatherThreads = 256;
constexpr int gatherWidth = 64;
constexpr int gatherRowsPerThread = 4;

} // namespace cv::xcuda::tuning
