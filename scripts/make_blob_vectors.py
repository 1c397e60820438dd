"""Writes test/vectors/blob_geometry.inc, from the preprocessing of Ultralytics, torchvision and Hugging Face."""

import random
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torchvision.transforms import v2
from transformers import CLIPImageProcessor
from ultralytics.data.augment import LetterBox

Size = tuple[int, int]

TARGET = Path(__file__).parent.parent / "test/vectors/blob_geometry.inc"

# Common frames, sizes where cv::dnn differs, scaled sides that end in a half, and then any.
CHOSEN = [(1920, 1080), (1366, 768), (1000, 667), (375, 500), (640, 640), (1280, 961), (1280, 963), (1280, 1280)]
RANDOM = random.Random(1)
SIZES = CHOSEN + [(RANDOM.randint(50, 1500), RANDOM.randint(50, 1500)) for _ in range(16)]


def pattern(size: Size) -> NDArray[np.uint8]:
    """BGR noise that the test can make too."""
    place = np.arange(size[0] * size[1] * 3, dtype=np.uint32)
    return (place * place * np.uint32(2654435761) >> 24).astype(np.uint8).reshape(size[1], size[0], 3)


def checksum(values: NDArray[np.uint8]) -> int:
    """Each value counts by its place."""
    return int((values.ravel() * np.arange(1, values.size + 1, dtype=np.uint64)).sum())


def letterbox(size: Size, **options: bool) -> tuple[int, ...]:
    """The blob's width and height, and the checksum of its planes of R, G and B."""
    boxed = LetterBox((640, 640), stride=32, **options)(image=pattern(size))
    return boxed.shape[1], boxed.shape[0], checksum(boxed[..., ::-1].transpose(2, 0, 1))


def crop(resized: torch.Tensor, cut: Callable[[torch.Tensor], torch.Tensor]) -> tuple[int, ...]:
    """The width and height after resizing, and the crop's corner."""
    height, width = resized.shape[-2:]
    places = torch.arange(width * height).reshape(1, height, width)
    top, left = divmod(int(cut(places)[0, 0, 0]), width)
    return width, height, left, top


def row(size: Size, clip: CLIPImageProcessor) -> list[tuple[int, ...]]:
    image = torch.zeros((3, size[1], size[0]), dtype=torch.uint8)
    return [
        size,
        letterbox(size),
        letterbox(size, auto=True),
        letterbox(size, center=False),
        crop(v2.Resize(256)(image), v2.CenterCrop(224)),
        crop(clip(image, do_center_crop=False).pixel_values[0], lambda each: clip.center_crop(each, clip.crop_size)),
    ]


def braced(numbers: tuple[int, ...]) -> str:
    return "{" + ", ".join(map(str, numbers)) + "}"


def main() -> None:
    makers = ", ".join(f"{name} {version(name)}" for name in ("ultralytics", "torchvision", "transformers"))
    clip = CLIPImageProcessor()
    rows = ["{" + ", ".join(map(braced, row(size, clip))) + "},\n" for size in SIZES]
    TARGET.write_text(f"// By scripts/make_blob_vectors.py, with {makers}.\n" + "".join(rows))


if __name__ == "__main__":
    main()
