"""CV-CUDA. Where it has more than one way to do a row's work, each is timed."""

import math
from collections.abc import Callable
from functools import partial

import cvcuda
import numpy as np
import torch
from timing import Call, Rows, copies, noise

Size = tuple[int, int]  # Height, width.
Operator = Callable[..., object]

HD, QHD, UHD, UHD8 = (1080, 1920), (1440, 2560), (2160, 3840), (4320, 7680)
PHOTOGRAPH, SMALL, NETWORK = (3024, 4032), (375, 500), (224, 224)
BATCH = 256
BYTES, FLOATS = torch.uint8, torch.float32
LINEAR, CUBIC = cvcuda.Interp.LINEAR, cvcuda.Interp.CUBIC
CONSTANT = cvcuda.Border.CONSTANT


def stream() -> cvcuda.Stream:
    return cvcuda.as_stream(torch.cuda.current_stream())


def calls(
    operator: Operator, src: tuple[int, ...], dst: tuple[int, ...], dtype: torch.dtype, layout: str
) -> list[Call]:
    def make() -> Call:
        target, source = (cvcuda.as_tensor(noise(shape, dtype), layout) for shape in (dst, src))
        return partial(operator, target, source, stream=stream())

    return copies(make, (math.prod(src) + math.prod(dst)) * dtype.itemsize)


def image_calls(operator: Operator, src: Size, dst: Size, channels: int, dtype: torch.dtype = BYTES) -> list[Call]:
    return calls(operator, (1, *src, channels), (1, *dst, channels), dtype, "NHWC")


def roi_call() -> Call:
    source = cvcuda.as_tensor(noise((1, *UHD, 3), BYTES)[:, 1:2158, 1:3838], "NHWC")
    target = cvcuda.Tensor((1, 2157, 3837, 3), np.uint8, "NHWC")
    return partial(cvcuda.convertto_into, target, source, 1.2, 10, stream=stream())


def tone_rows() -> Rows:
    gain = partial(cvcuda.convertto_into, scale=1.2, offset=10)
    yield "brighten-8UC3", image_calls(partial(cvcuda.convertto_into, offset=50), UHD, UHD, 3)
    yield "gain-8UC3", image_calls(gain, UHD, UHD, 3)
    yield "gain-8UC3-roi", copies(roi_call, 6 * math.prod(UHD))
    yield "gain-16UC1", image_calls(gain, UHD8, UHD8, 1, torch.uint16)
    # It has no table, so it computes the gamma.
    yield "lut-8UC3", image_calls(partial(cvcuda.gamma_contrast_into, gamma=0.7), UHD, UHD, 3)


def resize_rows() -> Rows:
    for row, interp, src, dst, channels, dtype in (
        ("nearest-up-8UC3", cvcuda.Interp.NEAREST, HD, UHD, 3, BYTES),
        ("linear-up-8UC3", LINEAR, HD, UHD, 3, BYTES),
        ("linear-up-8UC1", LINEAR, UHD, UHD8, 1, BYTES),
        ("linear-down-8UC3", LINEAR, UHD, QHD, 3, BYTES),
        ("linear-down-32FC1", LINEAR, UHD, QHD, 1, FLOATS),
        ("cubic-up-8UC3", CUBIC, HD, UHD, 3, BYTES),
        ("lanczos-up-8UC3", cvcuda.Interp.LANCZOS, HD, UHD, 3, BYTES),
        ("area-down-8UC3", cvcuda.Interp.AREA, UHD, (768, 1366), 3, BYTES),
    ):
        if interp != cvcuda.Interp.LANCZOS:
            yield row, image_calls(partial(cvcuda.resize_into, interp=interp), src, dst, channels, dtype)
        if interp != cvcuda.Interp.AREA:
            yield row, image_calls(partial(cvcuda.hq_resize_into, interpolation=interp), src, dst, channels, dtype)
    volume = partial(cvcuda.hq_resize_into, interpolation=LINEAR)
    yield "volume-resize", calls(volume, (200, 512, 512, 1), (500, 358, 358, 1), FLOATS, "DHWC")


def antialiasing(interp: cvcuda.Interp, **image_format: cvcuda.Format) -> tuple[Operator, Operator]:
    return (
        partial(cvcuda.pillowresize_into, interp=interp, **image_format),
        partial(cvcuda.hq_resize_into, interpolation=interp, antialias=True),
    )


def pillow_rows() -> Rows:
    for row, interp, count, src, dst in (
        ("pillow-thumbnail", CUBIC, 1, PHOTOGRAPH, (224, 299)),
        ("pillow-half", CUBIC, 1, UHD, HD),
        ("pillow-up", cvcuda.Interp.LANCZOS, 1, HD, UHD),
        ("blob-clip", CUBIC, BATCH, SMALL, NETWORK),
        ("blob-clip-photo", CUBIC, 1, PHOTOGRAPH, (224, 298)),
    ):
        for resize in antialiasing(interp, format=cvcuda.Format.RGB8):
            yield row, calls(resize, (count, *src, 3), (count, *dst, 3), BYTES, "NHWC")


def mixed_call(resize: Operator) -> Call:
    def images(sizes: list[Size]) -> cvcuda.ImageBatchVarShape:
        return cvcuda.as_images([noise((*size, 3), BYTES) for size in sizes], cvcuda.Format.RGB8)

    sizes = [(200 + i * 577 % 801, 200 + i * 379 % 801) for i in range(BATCH)]
    return partial(resize, images([NETWORK] * BATCH), images(sizes), stream=stream())


def remap_call() -> Call:
    y, x = torch.meshgrid(*(torch.arange(side, device="cuda") - (side - 1) / 2 for side in UHD), indexing="ij")
    scale = 1 - 0.15 * (x * x + y * y) / 2200**2
    positions = torch.stack((x * scale + (UHD[1] - 1) / 2, y * scale + (UHD[0] - 1) / 2), -1)[None]
    target, source = (cvcuda.as_tensor(noise((1, *UHD, 3), BYTES), "NHWC") for _ in range(2))
    return partial(cvcuda.remap_into, target, source, cvcuda.as_tensor(positions, "NHWC"), LINEAR, stream=stream())


def warp_rows() -> Rows:
    c, s, x, y = math.cos(math.pi / 6), math.sin(math.pi / 6), (UHD[1] - 1) / 2, (UHD[0] - 1) / 2
    turn = np.array([[c, s, x - c * x - s * y], [-s, c, y + s * x - c * y]], np.float32)
    for row, interp, channels, dtype in (
        ("affine-8UC1", LINEAR, 1, BYTES),
        ("affine-8UC1-hardware", LINEAR, 1, BYTES),
        ("affine-8UC3", LINEAR, 3, BYTES),
        ("affine-8UC4", LINEAR, 4, BYTES),
        ("affine-32FC1", LINEAR, 1, FLOATS),
        ("affine-cubic-8UC3", CUBIC, 3, BYTES),
    ):
        affine = partial(cvcuda.warp_affine_into, xform=turn, flags=int(interp), border_value=np.zeros(4, np.float32))
        yield row, image_calls(affine, UHD, UHD, channels, dtype)

    tilt = np.array([[1.05, 0.08, -120], [0.02, 1.1, -90], [1e-5, 2e-5, 1]], np.float32)
    border = {"border_mode": CONSTANT, "border_value": np.zeros(4, np.float32)}
    perspective = partial(cvcuda.warp_perspective_into, xform=tilt, flags=int(LINEAR), **border)
    yield "perspective-8UC3", image_calls(perspective, UHD, UHD, 3)
    yield "remap-8UC3", copies(remap_call, 14 * math.prod(UHD))


def batch_rows() -> Rows:
    """Its warp of a tensor takes one matrix for all, so it gets the mean turn of our items."""
    c, s, middle = math.cos(math.pi / 12), math.sin(math.pi / 12), 111.5
    turn = np.array([[c, s, middle * (1 - c - s)], [-s, c, middle * (1 + s - c)]], np.float32)
    border = {"border_mode": cvcuda.Border.REFLECT, "border_value": np.zeros(4, np.float32)}
    affine = partial(cvcuda.warp_affine_into, xform=turn, flags=int(LINEAR), **border)
    yield "batch-affine", calls(affine, (BATCH, *NETWORK, 3), (BATCH, *NETWORK, 3), BYTES, "NHWC")
    for resize in partial(cvcuda.resize_into, interp=LINEAR), partial(cvcuda.hq_resize_into, interpolation=LINEAR):
        yield "batch-resize", calls(resize, (BATCH, *SMALL, 3), (BATCH, *NETWORK, 3), BYTES, "NHWC")


def letterbox_call() -> Call:
    """Its fused operator has one mean for all channels, and does not pad; a fill of the two bands does that."""
    blob = torch.empty((32, 3, 640, 640), dtype=torch.float16, device="cuda")
    bands = blob.as_strided((96, 2, 140 * 640), (640 * 640, 500 * 640, 1))
    source = cvcuda.as_tensor(noise((32, *HD, 3), BYTES), "NHWC")
    middle = cvcuda.as_tensor(blob[:, :, 140:500], "NCHW")
    options = {"manip": cvcuda.ChannelManip.REVERSE, "scale": 1 / 57, "offset": -2.0, "stream": stream()}

    def call() -> None:
        bands.fill_(0)
        cvcuda.resize_crop_convert_reformat_into(middle, source, (640, 360), LINEAR, (0, 0), **options)

    return call


def blob_rows() -> Rows:
    """But for the linear letterbox, it has no operator that also writes planes, so it only resizes."""
    yield "blob-letterbox", [letterbox_call() for _ in range(4)]
    area = partial(cvcuda.resize_into, interp=cvcuda.Interp.AREA)
    yield "blob-area", calls(area, (32, *HD, 3), (32, 360, 640, 3), BYTES, "NHWC")
    for resize in partial(cvcuda.resize_into, interp=CUBIC), partial(cvcuda.hq_resize_into, interpolation=CUBIC):
        yield "blob-cubic", calls(resize, (BATCH, *SMALL, 3), (BATCH, *NETWORK, 3), BYTES, "NHWC")
    for antialias in antialiasing(CUBIC):
        yield "blob-clip-mixed", [mixed_call(antialias) for _ in range(3)]


def rows() -> Rows:
    with torch.cuda.stream(torch.cuda.Stream()):
        yield from tone_rows()
        yield from resize_rows()
        yield from warp_rows()
        yield from pillow_rows()
        yield from batch_rows()
        yield from blob_rows()
