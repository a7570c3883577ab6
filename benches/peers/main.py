"""`./run bench peers [ROW…]`: Vantage beside the libraries that do the same work. docs/speed.md has the method."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

# Each library reads its limit as it is imported.
os.environ.update({f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")})

import numpy as np
import rows
from sides import Vantage

# Each row, and how many times as fast as its best peer Vantage aims to be in Chromium and natively.
ROWS = {
    "read": (rows.read, 2, 4),
    "depth": (rows.depth, 6, 15),
    "wavelet": (rows.wavelet, 5, 10),
    "search": (rows.search, 30, 100),
    "viterbi": (rows.viterbi, 5, 10),
    "clouds": (rows.clouds, 2, 3),
    "study": (rows.study, 20, 50),
}


def duration(seconds: float) -> str:
    """Three digits and a unit."""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):,g} {unit}"


def versus(peer: float, ours: float, target: int) -> str:
    """A time with its ratio, which is rounded down and marked if it misses its target."""
    ratio = f"{np.floor(10 * peer / ours) / 10:.1f}×"
    return f"{duration(ours)}, " + (ratio if peer / ours >= target else f"**{ratio}, missed**")


def compare(name: str, vantage: Vantage, data: Path) -> None:
    """Prints a row's lines of a Markdown table."""
    row, chromium, native = ROWS[name]
    print(f"| **{name}** | | | target {chromium}× | target {native}× | |")
    for result in row(vantage, data):
        peer, ours = result.seconds, result.ours
        ratios = f"{versus(peer, ours.chromium, chromium)} | {versus(peer, ours.native, native)}"
        print(f"| {result.case} | {result.peer} | {duration(peer)} | {ratios} | {result.difference:.0e} |", flush=True)


def coding(vantage: Vantage, data: Path) -> None:
    """Prints what the bytes and the pruning cost in accuracy."""
    files = sorted((data / "ModelNet10").glob("*/*/*.off"))
    truth, exact, coded, pruned = vantage.compute(files, name="coding").reshape(-1, 4).T
    print(f"\n| search, {len(truth):,} views | right | as the full search of f32 | as the full search of bytes |")
    print("|---|---|---|---|")
    for name, found in (("full, f32", exact), ("full, bytes", coded), ("pruned, bytes", pruned)):
        print(f"| {name} |", " | ".join(f"{np.mean(found == other):.2%}" for other in (truth, exact, coded)), "|")


def main() -> None:
    """Runs the rows that are asked for, or all."""
    names = [*ROWS, "coding"]
    parser = argparse.ArgumentParser(prog="./run bench peers")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(names))
    wanted = parser.parse_args().rows or names
    if unknown := set(wanted) - set(names):
        parser.error(f"there is no row {unknown.pop()}; choose from {', '.join(names)}")
    data = Path(os.environ.get("VANTAGE_DATA", "")).resolve()
    if not (data / "ModelNet10").is_dir():
        parser.exit(message="Skipped a benchmark that needs VANTAGE_DATA, a folder that holds ModelNet10.\n")

    with TemporaryDirectory() as folder:
        vantage = Vantage(Path(folder))
        if set(wanted) & set(ROWS):
            print("| work | fastest peer | its time | Chromium | native | difference |\n|---|---|---|---|---|---|")
        for name in ROWS:
            if name in wanted:
                compare(name, vantage, data)
        if "coding" in wanted:
            coding(vantage, data)


if __name__ == "__main__":
    main()
