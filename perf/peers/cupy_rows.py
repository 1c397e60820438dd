"""CuPy's version of scipy.ndimage."""

from functools import partial

import cupy
import numpy as np
import torch
from cupyx.scipy import ndimage
from scipy.spatial.transform import Rotation
from timing import Call, Rows, noise

SIDE = 512


def turn_call(order: int) -> Call:
    turn = Rotation.from_euler("xyz", (10, 20, 30), degrees=True).as_matrix()[::-1, ::-1]  # Arrays are z, y, x.
    centre = np.full(3, (SIDE - 1) / 2)
    matrix = cupy.asarray(np.column_stack((turn, centre - turn @ centre)))
    source = cupy.asarray(noise((SIDE,) * 3, torch.int16))
    return partial(ndimage.affine_transform, source, matrix, output=cupy.empty_like(source), order=order)


def rows() -> Rows:
    for row, order in (("volume-affine", 1), ("volume-affine-hardware", 1), ("volume-bspline", 3)):
        yield row, [turn_call(order) for _ in range(2)]
