"""Writes test/vectors, from Pillow, PyTorch and the preprocessing of Ultralytics, torchvision and Hugging Face.

A number as its argument gives so many resizes, for a longer check than the one that is kept.
"""

import random
import sys
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torchvision.transforms import v2
from transformers import CLIPImageProcessor, CLIPImageProcessorPil
from ultralytics.data.augment import LetterBox

Size = tuple[int, int]

ROOT = Path(__file__).parent.parent
PHOTOGRAPH = np.asarray(Image.open(ROOT / "samples/data/coffee.png").convert("RGB"))[..., ::-1]
FILTERS = {"linear": Image.Resampling.BILINEAR, "cubic": Image.Resampling.BICUBIC, "lanczos": Image.Resampling.LANCZOS}

# Common frames, sizes where cv::dnn differs, scaled sides that end in a half, and then any.
CHOSEN = [(1920, 1080), (1366, 768), (1000, 667), (375, 500), (640, 640), (1280, 961), (1280, 963), (1280, 1280)]
RANDOM = random.Random(1)
SIZES = CHOSEN + [(RANDOM.randint(50, 1500), RANDOM.randint(50, 1500)) for _ in range(16)]


def pattern(size: Size, channels: int = 3) -> NDArray[np.uint8]:
    """Noise that the test can make too."""
    place = np.arange(size[0] * size[1] * channels, dtype=np.uint32)
    return (place * place * np.uint32(2654435761) >> 24).astype(np.uint8).reshape(size[1], size[0], channels)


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


def geometry(size: Size, clip: CLIPImageProcessor) -> list[tuple[int, ...]]:
    image = torch.zeros((3, size[1], size[0]), dtype=torch.uint8)
    return [
        size,
        letterbox(size),
        letterbox(size, auto=True),
        letterbox(size, center=False),
        crop(v2.Resize(256)(image), v2.CenterCrop(224)),
        crop(clip(image, do_center_crop=False).pixel_values[0], lambda each: clip.center_crop(each, clip.crop_size)),
    ]


def picture(size: Size, channels: int, is_photograph: bool) -> NDArray[np.uint8]:
    """The photograph is repeated to fill the size."""
    if not is_photograph:
        return pattern(size, channels)
    return np.ascontiguousarray(np.tile(PHOTOGRAPH, (8, 8, 1))[: size[1], : size[0]])


def resize(draw: random.Random) -> tuple[object, ...]:
    """One resize at random, and the checksum of its result."""

    def side() -> int:
        """Round numbers give weights that lie halfway between two in fixed point."""
        return draw.choice([int(2 ** draw.uniform(0, 10.5)), draw.randint(1, 12) * draw.choice([8, 28, 32, 50])])

    size, result = (side(), side()), (side(), side())
    name, kind = draw.choice(list(FILTERS)), draw.choice(["plain", "box", "alpha", "torch", "torch"])
    channels = draw.choice([2, 4] if kind == "alpha" else [1, 3, 3, 4])
    is_photograph = channels == 3 and draw.random() < 0.5
    image = picture(size, channels, is_photograph)
    box = (0.0, 0.0, float(size[0]), float(size[1]))
    if kind == "box":
        left, top, right, bottom = (round(size[i % 2] * draw.uniform(0, 0.45), 2) for i in range(4))
        box = (left, top, round(size[0] - right, 2), round(size[1] - bottom, 2))
    if kind == "torch":
        mode = name if name == "lanczos" else "bi" + name
        planes = torch.from_numpy(image).permute(2, 0, 1)[None]
        resized = torch.nn.functional.interpolate(planes, result[::-1], mode=mode, antialias=True)
        values = resized[0].permute(1, 2, 0).numpy()
    else:
        mode = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA" if kind == "alpha" else "CMYK"}[channels]
        values = np.asarray(Image.frombytes(mode, size, image.tobytes()).resize(result, FILTERS[name], box))
    flags = name + {"alpha": " | alpha", "torch": " | torch"}.get(kind, "")
    return size, channels, str(is_photograph).lower(), box, result, flags, checksum(values)


def presets(size: Size, is_photograph: bool) -> tuple[object, ...]:
    """For CLIP and for ImageNet: the checksums from a tensor and from Pillow's image, and a pixel once normalised."""
    rgb = np.ascontiguousarray(picture(size, 3, is_photograph)[..., ::-1])
    planes, image = torch.from_numpy(rgb).permute(2, 0, 1), Image.fromarray(rgb)

    def summary(of_tensor: object, of_image: object, normalised: torch.Tensor) -> tuple[object, ...]:
        sums = (checksum(np.asarray(values).astype(np.uint8)) for values in (of_tensor, of_image))
        return *sums, tuple(f"{float(value):.7f}F" for value in normalised[:, 100, 50])

    clip, levels = CLIPImageProcessor(), {"do_rescale": False, "do_normalize": False}
    cut = v2.Compose([v2.Resize(256), v2.CenterCrop(224)])
    normalise = v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    return (
        size,
        str(is_photograph).lower(),
        summary(
            clip(image, **levels).pixel_values[0],
            CLIPImageProcessorPil()(image, **levels).pixel_values[0],
            clip(image).pixel_values[0],
        ),
        summary(cut(planes), v2.functional.pil_to_tensor(cut(image)), normalise(cut(planes) / 255)),
    )


def braced(value: object) -> str:
    return "{" + ", ".join(map(braced, value)) + "}" if isinstance(value, tuple | list) else str(value)


def write(name: str, libraries: Iterable[str], rows: Iterable[object]) -> None:
    makers = ", ".join(f"{library} {version(library)}" for library in libraries)
    text = f"// By scripts/make_vectors.py, with {makers}.\n" + "".join(braced(row) + ",\n" for row in rows)
    (ROOT / "test/vectors" / name).write_text(text)


def main() -> None:
    clip, draw = CLIPImageProcessor(), random.Random(2)
    resizes = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    models = ["torchvision", "transformers"]
    write("blob_geometry.inc", ["ultralytics", *models], (geometry(size, clip) for size in SIZES))
    write("presets.inc", ["pillow", *models], (presets(size, i % 2 == 0) for i, size in enumerate(SIZES)))
    write("resizes.inc", ["pillow", "torch"], (resize(draw) for _ in range(resizes)))


if __name__ == "__main__":
    main()
