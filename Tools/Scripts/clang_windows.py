"""Has clang check the code as Windows code, with the builds' warnings as errors. It writes no object files."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from tidy import ROOT, Batch, cross_flags, generate_headers, job_count, read_batches


def plan(native: list[Batch], cross: list[Batch], is_thorough: bool) -> list[Batch]:
    """What differs on Windows and, if thorough, the rest of the product. clang-tidy parses the rest of the tests."""
    native_sources = {source for batch in native for source in batch.sources}

    def is_wanted(source: Path) -> bool:
        differs = source not in native_sources or b"_WIN32" in source.read_bytes()
        return differs or (is_thorough and ROOT / "tests" not in source.parents)

    chosen = [replace(batch, sources=tuple(filter(is_wanted, batch.sources))) for batch in cross]
    chosen = [batch for batch in chosen if batch.sources]
    generate_headers(chosen, native[0].build, cross[0].build)
    # These cross builds lack ShaderBuilder. It borrows Engine's flags, and Linux's headers of its libraries.
    engine = next(batch for batch in cross if batch.target == "DihedralEngine")
    for batch in native:
        if is_thorough and batch.target in ("ShaderBuilder", "ShaderBuilderLibrary"):
            chosen.append(replace(engine, target=batch.target, sources=batch.sources,
                                  flags=(*engine.flags, *batch.flags, "-idirafter/usr/include")))
    return chosen


def check(batch: Batch) -> bool:
    result = subprocess.run(
        ["clang++", *cross_flags(batch.compiler), *batch.flags, "-Werror", "-fsyntax-only", "-xc++", "-"],
        input="".join(f'#include "{source}"\n' for source in batch.sources),
        cwd=batch.build, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(f"{result.stdout}{batch.build.name}: {batch.target}, {len(batch.sources)} of its files", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", type=Path, help="a configured Linux build")
    parser.add_argument("cross", type=Path, nargs="+", help="configured MinGW builds; the first is checked thoroughly")
    options = parser.parse_args()

    native = read_batches(options.native.resolve())
    batches = [batch for build in options.cross
               for batch in plan(native, read_batches(build.resolve()), build == options.cross[0])]
    with ThreadPoolExecutor(job_count()) as pool:
        outcomes = list(pool.map(check, batches))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
