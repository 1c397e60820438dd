"""Device time only, so that the interpreter does not count against a peer."""

import itertools
import statistics
from collections.abc import Callable, Iterator

import torch

Call = Callable[[], object]
# Each row's name and its call on several copies of the data. A row that comes more than once takes its best time.
Rows = Iterator[tuple[str, list[Call]]]

CALLS = 20
REPETITIONS = 5
HOLD_CYCLES = 40_000_000
CACHES_TO_ROTATE_THROUGH = 8


def copies(make: Callable[[], Call], bytes_moved: int) -> list[Call]:
    """Enough that nothing is still in the L2 cache when its turn comes again."""
    cache = torch.cuda.get_device_properties(0).L2_cache_size
    return [make() for _ in range(min(CACHES_TO_ROTATE_THROUGH * cache // bytes_moved + 2, 200))]


def noise(shape: tuple[int, ...], dtype: torch.dtype) -> torch.Tensor:
    if dtype.is_floating_point or dtype.is_complex:
        return torch.rand(shape, dtype=dtype, device="cuda")
    return torch.randint(0, 256 if dtype == torch.uint8 else 4096, shape, device="cuda", dtype=torch.int32).to(dtype)


def queued(calls: Iterator[Call]) -> float | None:
    """Events around calls that were all queued behind a long kernel. None if a call waited for that kernel."""
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    torch.cuda._sleep(HOLD_CYCLES)
    start.record()
    for call in itertools.islice(calls, CALLS):
        call()
    end.record()
    waited = start.query()
    end.synchronize()
    return None if waited else float(start.elapsed_time(end)) * 1e3 / CALLS


def kernels_alone(calls: Iterator[Call]) -> float:
    """The sum of the kernels' own times, without the gaps between them."""
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        for call in itertools.islice(calls, CALLS):
            call()
        torch.cuda.synchronize()
    on_device = (event for event in profile.events() if event.device_type == torch.autograd.DeviceType.CUDA)
    return float(sum(event.device_time for event in on_device if not event.name.startswith("Mem"))) / CALLS


def microseconds(calls: list[Call]) -> float:
    for call in calls:
        call()
    in_turn = itertools.cycle(calls)
    times = [time for _ in range(REPETITIONS) if (time := queued(in_turn)) is not None]
    return statistics.median(times) if times else kernels_alone(in_turn)
