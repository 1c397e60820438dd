#pragma once

// The sizes of blocks and tiles, measured on an H200. None of them changes an exact result.

namespace cv::xcuda::tuning {

// Counting values for percentiles.
constexpr int countWidth = 512;
constexpr int countHeight = 32;

// Resizing with a fixed number of taps. More rows spread a thread's set-up; a smaller tile lets more blocks run.
constexpr int walkThreads = 128;
constexpr int walkMaxRows = 64;
constexpr int walkMinRows = 4;
constexpr int walkTileBytes = 16000;
constexpr int walkBlocksWanted = 1500;
constexpr int walkBlocksWantedForManyTaps = 768;
constexpr double walkWideStep = 0.75;
constexpr int sparseRows = 8;
constexpr int sparseBatch = 4;
static_assert(walkMinRows % sparseBatch == 0);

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

// Warping a volume by a matrix. A brick gets thinner until its source fits the stage, which is as large as a block may
// have without asking.
constexpr int brickWarpWidth = 8;
constexpr int brickMinSlices = 4;
constexpr int brickStageBytes = 47 * 1024;
constexpr int brickBlocksWanted = 4;
constexpr int brickTextureBlocksWanted = 6;

// The spline's prefilter.
constexpr int splineWarps = 4;

// Network input. A tile gets shorter until there are enough of them to fill the GPU.
constexpr int blobThreads = 256;
constexpr int blobBlocksWanted = 4;
constexpr int blobBatch = 4;
constexpr int blobMaxRows = 128;
constexpr int blobMinRows = 16;
constexpr int blobTilesWanted = 1024;

// Beamforming. A thread finds a delay once for several frames; both counts fill whole texels.
constexpr int beamPatchHeight = 4;
constexpr int beamFewFrames = 4;
constexpr int beamManyFrames = 16;
constexpr int beamReadsAtOnce = 4;
constexpr int beamBlocksWanted = 8;
constexpr int beamBlocksWantedForFrames = 5;

} // namespace cv::xcuda::tuning
