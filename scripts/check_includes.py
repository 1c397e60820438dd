"""Checks that each folder includes only what the table in doc/architecture.md allows it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "modules/xcuda/src"
XCUDEV = ROOT / "modules/xcudev/include/opencv2/xcudev"
NEEDS_NO_OPENCV = "opencv2/xcuda/options.hpp"
TAKES_CUDEV = XCUDEV / "block/cudev.cuh"


def allowed_folders() -> dict[str, set[str]]:
    """A folder may include itself, every row above its own, and what its row's last column names for it."""
    section = (ROOT / "doc/architecture.md").read_text().split("## Folders")[1].split("\n## ")[0]
    allowed: dict[str, set[str]] = {}
    for row in re.findall(r"^\| (`.*) \|$", section, re.MULTILINE):
        cells = row.split("|")
        above = set(allowed)
        for folder in re.findall(r"`([\w/]+)/`", cells[0]):
            allowed[folder] = above | {folder}
        for clause in cells[-1].split(";"):
            if folders := re.findall(r"`([\w/]+)/`", clause):
                allowed[folders[0]].update(folders)
    return allowed


def folder_of(header: str) -> str | None:
    """None for a header that anything may include. All that needs OpenCV counts as the adapter's."""
    if found := re.match(r"opencv2/(xcudev/\w+)/", header):
        return found[1]
    if header.startswith("opencv2/"):
        return None if header == NEEDS_NO_OPENCV else "opencv"
    return header.split("/")[0] if (SOURCES / header).exists() or header.startswith(".") else None


def faults_of(file: Path, allowed: set[str]) -> Iterator[str]:
    for header in re.findall(r'^#include ["<](.*)[">]', file.read_text(), re.MULTILINE):
        folder = folder_of(header)
        if folder is not None and folder not in allowed and file != TAKES_CUDEV:
            yield f"{file.relative_to(ROOT)} may not include {header}"
        if header.endswith(".cuh") and file.suffix in {".hpp", ".cpp"}:
            yield f"{file.relative_to(ROOT)} includes {header}, which needs nvcc"


def main() -> int:
    allowed = allowed_folders()
    files = {file: file.relative_to(SOURCES).parts[0] for file in SOURCES.rglob("*.*")}
    files |= {file: f"xcudev/{file.parent.name}" for file in XCUDEV.glob("*/*")}
    faults = [f"{folder}/ is not in doc/architecture.md" for folder in set(files.values()) - set(allowed)]
    for file, folder in sorted(files.items()):
        faults += faults_of(file, allowed.get(folder, set()))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
