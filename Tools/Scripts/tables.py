"""Prints the tables of docs/performance.md from the output of `Benchmark --json`.

Each file holds one run, and its name without the extension heads that run's columns.
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any

Report = dict[str, Any]
Run = dict[str, Report]

BASELINES = ("direct", "tuned")
PROCESSOR_SCENES = ("mixed", "level", "textures", "sprites", "crowd", "prepass")
# The scene, what the figure is, and its group and name. One of the group "ms" is a baseline to divide by.
OTHER_FIGURES = (
    ("world", "against `tuned`, given only the visible objects", "ms", "tunedVisible"),
    ("scenery", "against the plain loop", "ms", "plain"),
    ("scenery", "objects sent for each one visible", "ratio", "sentToVisible"),
    ("million", "against a tenth as many objects", "ms", "dihedralTenth"),
    ("million", "bytes for each object", "bytesPerObject", "total"),
    ("streaming", "the worst frame against the median", "ratio", "worstToMedian"),
    ("holes", "against a first filling", "ms", "fresh"),
    ("spike", "memory kept against memory needed", "ratio", "keptToNeeded"),
    ("unloading", "memory kept against memory needed", "ratio", "keptToNeeded"),
    ("texture-memory", "memory kept against memory needed", "ratio", "keptToNeeded"),
    ("shapes", "against copying them", "ms", "copy"),
    ("shapes-large", "against copying them", "ms", "copy"),
)


def read_run(path: Path) -> Run:
    return {report["scene"]: report for report in map(json.loads, path.read_text(encoding="utf-8").splitlines())}


def number(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3}f}"


def with_spread(value: float, *spreads: float) -> str:
    return f"{number(value)} ±{math.hypot(*spreads) / 2:.0%}"


def cell(report: Report, group: str, name: str) -> str:
    if name not in report.get(group, {}):
        return ""
    if group != "ms":
        return number(report[group][name])
    times, spreads = report["ms"], report["spread"]
    return with_spread(times["dihedral"] / times[name], spreads["dihedral"], spreads[name])


def print_table(title: str, heading: list[str], rows: list[list[str]]) -> None:
    print(f"## {title}\n")
    for row in [heading, ["---"] * len(heading), *rows]:
        print(f"| {' | '.join(row)} |")
    print()


def print_processor_time(name: str, run: Run) -> None:
    reports = [run[scene] for scene in PROCESSOR_SCENES if scene in run]
    contenders = list(dict.fromkeys(contender for report in reports for contender in report["ms"]))
    heading = ["Dihedral" if contender == "dihedral" else f"`{contender}`" for contender in contenders]
    print_table(f"Processor time: {name}", ["scene", *heading, "`direct` / Dihedral", "Dihedral's draw calls"], [
        [f"`{report['scene']}`",
         *(with_spread(report["ms"][contender], report["spread"][contender]) for contender in contenders),
         number(report["ms"]["direct"] / report["ms"]["dihedral"]), f"{report['frame']['drawCalls']:,}"]
        for report in reports])


def print_baselines(runs: dict[str, Run]) -> None:
    scenes = dict.fromkeys(scene for run in runs.values() for scene in run)
    rows = [[f"`{scene}`", *(cell(run.get(scene, {}), "ms", name) for run in runs.values() for name in BASELINES)]
            for scene in scenes]
    print_table("Against hand-written code", ["scene", *(f"{run}, `{name}`" for run in runs for name in BASELINES)],
                [row for row in rows if any(row[1:])])


def print_other_figures(runs: dict[str, Run]) -> None:
    rows = [[f"`{scene}`", meaning, *(cell(run.get(scene, {}), group, name) for run in runs.values())]
            for scene, meaning, group, name in OTHER_FIGURES]
    print_table("Large worlds, streaming and memory", ["scene", "figure", *runs], [row for row in rows if any(row[2:])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    runs = {path.stem: read_run(path) for path in parser.parse_args().files}
    for name, run in runs.items():
        if any(run[scene]["rasterizer"] == "off" for scene in PROCESSOR_SCENES if scene in run):
            print_processor_time(name, run)
    print_baselines(runs)
    print_other_figures(runs)


if __name__ == "__main__":
    main()
