"""Runs clang-tidy on C++ files, many to a process, with the flags that the builds give them.

Much of clang-tidy's time goes on parsing library headers, so files are checked in the batches of the unity build.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOST_TOOLS = ("ShaderBuilder", "MeshBuilder")
GCC_ONLY_FLAGS = ("-Wa,", "--param=")
GCC_PRECOMPILED_HEADER = re.compile(r'-include ("[^"]*cmake_pch\.hxx"|\S*cmake_pch\.hxx)')


@dataclass(frozen=True)
class Batch:
    build: Path
    target: str
    compiler: str
    flags: tuple[str, ...]
    sources: tuple[Path, ...]


def read_batches(build: Path) -> list[Batch]:
    """The project's own C++ in a build, without third-party and generated files."""
    batches = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        names = re.findall(r'^#include "(.*)"$', file.read_text(), re.M) if file.parent.name == "Unity" else [file]
        paths = (Path(name).resolve() for name in names)
        sources = tuple(p for p in paths if p.suffix == ".cpp" and ROOT in p.parents and build not in p.parents)
        if not sources:
            continue
        compiler, *flags = shlex.split(GCC_PRECOMPILED_HEADER.sub("", entry["command"]))
        output = flags.index("-o")
        target = re.findall(r"CMakeFiles/([^/]+)\.dir/", flags[output + 1])[0]
        for_clang = tuple(flag for flag in flags[:output] if not flag.startswith(GCC_ONLY_FLAGS))
        batches.append(Batch(build, target, compiler, for_clang, sources))
    return batches


def sources_for(files: list[Path], known: set[Path]) -> set[Path]:
    """The sources among `files`. A header stands for those in the nearest folder, from its own up, that has any."""
    sources = {file for file in files if file.suffix == ".cpp"}
    for header in set(files) - sources:
        folder = next(folder for folder in header.parents if any(folder in source.parents for source in known))
        beside = {source for source in known if source.parent == folder}
        sources |= beside or {source for source in known if folder in source.parents}
    return sources


def plan(files: list[Path], native: list[Batch], cross: list[Batch]) -> list[Batch]:
    """Checks each source once, and again as Windows code if it has a branch for Windows."""
    native_sources = {source for batch in native for source in batch.sources}
    known = native_sources | {source for batch in cross for source in batch.sources}
    wanted = sources_for(files, known)
    for_windows = {source for source in wanted if source not in native_sources or b"_WIN32" in source.read_bytes()}

    chosen = []
    for batches, left in ((native, set(wanted)), (cross, for_windows)):
        for batch in batches:
            if sources := tuple(source for source in batch.sources if source in left):
                chosen.append(replace(batch, sources=sources))
                left -= set(sources)
    # A file that neither build compiles borrows the flags of its nearest neighbour.
    for source in sorted(wanted - known):
        nearest = max(native, key=lambda batch: len(os.path.commonpath([source, batch.sources[0]])))
        chosen.append(replace(nearest, sources=(source,)))
    return chosen


def generate_headers(batches: list[Batch], native: Path, cross: Path) -> None:
    """Builds what must exist before the batches compile, such as the OpenGL loader and the shaders."""
    for build in (native, cross):
        goals = {f"cmake_object_order_depends_target_{batch.target}" for batch in batches if batch.build == build}
        if not goals:
            continue
        inputs = subprocess.check_output(["ninja", "-C", str(build), "-t", "inputs", *goals], text=True)
        tools = [tool for tool in HOST_TOOLS if build == cross and f"/bin/{tool}" in inputs]
        for folder, targets in ((native, tools), (build, sorted(goals))):
            if targets and subprocess.call(["cmake", "--build", str(folder), "--target", *targets]) != 0:
                sys.exit(f"cannot generate the headers in {build}")


@cache
def cross_flags(compiler: str) -> list[str]:
    """Points clang at a MinGW compiler's target and C++ library, which it does not find under Debian's names."""
    target = subprocess.check_output([compiler, "-dumpmachine"], text=True).strip()
    search = subprocess.run([compiler, "-xc++", "-E", "-v", os.devnull], capture_output=True, text=True, check=True)
    folders = re.findall(r"^ (/\S*/c\+\+\S*)$", search.stderr, re.M)
    return [f"--target={target}", "-nostdinc++", *(f"-isystem{folder}" for folder in folders)]


def check(batch: Batch, is_cross: bool) -> bool:
    # The build answers for compiler warnings, hence -w.
    flags = [*batch.flags, "-w", *(cross_flags(batch.compiler) if is_cross else [])]
    own_code = f"^{re.escape(str(ROOT))}/(Engine|Platform|Graphics|Game|Tools|tests|docs)/"
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unity:
        unity.writelines(f'#include "{path}" // NOLINT(bugprone-suspicious-include)\n' for path in batch.sources)
        unity.flush()
        result = subprocess.run(
            ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter={own_code}",
             unity.name, "--", *(flag for flag in flags if not flag.startswith("-Werror"))],
            cwd=batch.build, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    report = re.sub(r"^\d+ warnings? generated\.\n", "", result.stdout, flags=re.M)
    print(f"{report}{batch.build.name}: {batch.target}, {len(batch.sources)} of its files", flush=True)
    return result.returncode == 0


def job_count() -> int:
    return int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or 2)


def main() -> int:
    def real_path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", type=real_path, required=True, help="a configured Linux build")
    parser.add_argument("--cross", type=real_path, required=True, help="a configured MinGW build")
    parser.add_argument("files", type=real_path, nargs="+")
    options = parser.parse_args()

    batches = plan(options.files, read_batches(options.native), read_batches(options.cross))
    generate_headers(batches, options.native, options.cross)
    batches.sort(key=lambda batch: -len(batch.sources))
    with ThreadPoolExecutor(job_count()) as pool:
        outcomes = list(pool.map(lambda batch: check(batch, batch.build == options.cross), batches))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
