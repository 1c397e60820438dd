"""PyTorch, with torch.compile where it fuses several steps."""

from functools import partial

import torch
from timing import Rows, noise
from torch.nn import functional


def letterbox(frames: torch.Tensor, mean: torch.Tensor, scale: torch.Tensor) -> torch.Tensor:
    resized = functional.interpolate(frames.permute(0, 3, 1, 2).float(), (360, 640), mode="bilinear")
    padded = functional.pad(resized, (0, 0, 140, 140), value=114)
    return ((padded.flip(1) - mean) * scale).half().contiguous()


def rows() -> Rows:
    mean, scale = noise((2, 1, 3, 1, 1), torch.float32)
    fused = torch.compile(letterbox)
    yield "blob-letterbox", [partial(fused, noise((32, 1080, 1920, 3), torch.uint8), mean, scale) for _ in range(4)]

    resize = partial(functional.interpolate, size=(500, 358, 358), mode="trilinear")
    yield "volume-resize", [partial(resize, noise((1, 1, 200, 512, 512), torch.float32)) for _ in range(3)]
