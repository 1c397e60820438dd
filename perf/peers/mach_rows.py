"""mach, on its own layout, which has frames innermost."""

from functools import partial

import mach
import torch
from timing import Call, Rows, copies, noise

ELEMENTS, SAMPLES, SIDE, SOUND_SPEED = 128, 334, 251, 1480.0


def beamform_call(frames: int) -> Call:
    elements = torch.zeros(ELEMENTS, 3, device="cuda")
    elements[:, 0] = (torch.arange(ELEMENTS) - (ELEMENTS - 1) / 2) * 0.298e-3
    x, z = torch.linspace(-12.5e-3, 12.5e-3, SIDE), torch.linspace(10e-3, 35e-3, SIDE)
    points = torch.cartesian_prod(x, torch.zeros(1), z).cuda()
    return partial(
        mach.beamform,
        noise((ELEMENTS, SAMPLES, frames), torch.complex64),
        elements,
        points,
        points[:, 2] / SOUND_SPEED,
        noise((SIDE * SIDE, frames), torch.complex64),
        rx_start_s=9.95e-6,
        sampling_freq_hz=20e6 / 3,
        f_number=1.0,
        sound_speed_m_s=SOUND_SPEED,
        modulation_freq_hz=5e6,
        tukey_alpha=0.0,
    )


def rows() -> Rows:
    for frames in (1, 32):
        yield f"das-{frames}", copies(partial(beamform_call, frames), 8 * frames * (ELEMENTS * SAMPLES + SIDE * SIDE))
