"""Times the peers that Python calls, and prints lines of row, peer and microseconds for xcuda_perf --peers."""

import argparse
import importlib

from timing import microseconds

PEERS = {"CV-CUDA": "cvcuda_rows", "PyTorch": "torch_rows", "CuPy": "cupy_rows", "mach": "mach_rows"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="+", choices=PEERS, help="those that are installed; all need PyTorch")
    for peer in parser.parse_args().peers:
        best: dict[str, float] = {}
        for row, calls in importlib.import_module(PEERS[peer]).rows():
            best[row] = min(microseconds(calls), best.get(row, float("inf")))
        for row, time in best.items():
            print(f"{row} {peer} {time:.2f}", flush=True)


if __name__ == "__main__":
    main()
