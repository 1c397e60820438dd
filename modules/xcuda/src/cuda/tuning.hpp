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

// Work with a thread to each point of a box: a block is a long row, or a patch where neighbours share their reads.
constexpr int pointThreads = 256;
constexpr int pointRowWidth = 64;
constexpr int pointPatchWidth = 16;

// Warping a volume by a matrix. A brick gets thinner until its source fits the stage.
constexpr int brickWarpWidth = 8;
constexpr int brickMinSlices = 4;
constexpr int brickStageBytes = 36 * 1024;
constexpr int brickMaxStageBytes = 47 * 1024;
constexpr int brickBlocksWanted = 4;

// Network input: a block fills a patch of one item.
constexpr int blobThreads = 256;
constexpr int blobBlocksWanted = 4;
constexpr int blobBatch = 4;

// Beamforming. A thread finds a delay once for several frames; both counts fill whole texels.
constexpr int beamPatchHeight = 4;
constexpr int beamFewFrames = 4;
constexpr int beamManyFrames = 16;

} // namespace cv::xcuda::tuning
