"""Draws doc/scoreboard.csv as doc/pictures/scoreboard.png. It needs Matplotlib."""

import csv
from pathlib import Path

from matplotlib.figure import Figure

DOC = Path(__file__).parent.parent / "doc"
TICKS = (0.5, 1, 2, 4, 8, 16, 32, 64)


def main() -> None:
    with (DOC / "scoreboard.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["peer"]]
    leads = [float(row["peer_us"]) / float(row["us"]) for row in rows]

    figure = Figure(figsize=(9, 0.27 * len(rows) + 0.9), layout="constrained")
    axes = figure.subplots()
    colours = ["tab:blue" if lead >= 1 else "tab:red" for lead in leads]
    axes.barh([row["row"] for row in rows], [lead - 1 for lead in leads], left=1, color=colours)
    for place, (row, lead) in enumerate(zip(rows, leads, strict=True)):
        label = f"  {lead:.2f}x {row['peer']}, {float(row['us']):.1f} us"
        fits_beside = lead < TICKS[-3]
        axes.text(max(lead, 1) if fits_beside else 1, place, label, va="center", color="k" if fits_beside else "w")
    axes.set_xscale("log")
    axes.set_xticks(TICKS, [f"{tick:g}x" for tick in TICKS])
    axes.minorticks_off()
    axes.set_xlim(TICKS[0], TICKS[-1])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.axvline(1, color="k", linewidth=0.8)
    axes.set_title(f"xcuda's speed against the fastest peer of each row, on an {rows[0]['card']}")
    figure.savefig(DOC / "pictures" / "scoreboard.png", dpi=90)


if __name__ == "__main__":
    main()
