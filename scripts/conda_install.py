"""Installs conda-forge's packages into a folder, on a machine that has no conda."""

import argparse
import asyncio
from pathlib import Path

import rattler


async def install(specs: list[str], target: Path) -> None:
    downloads = target / "downloads"  # Not the user's own cache, so that they go with the folder.
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, target, downloads / "packages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requirements", type=Path, help="a file with one package on each line")
    parser.add_argument("target", type=Path)
    arguments = parser.parse_args()
    asyncio.run(install(arguments.requirements.read_text().split(), arguments.target))
