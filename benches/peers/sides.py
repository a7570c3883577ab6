"""How a side of a comparison is driven and timed. Every side is charged the CPU time of its whole process."""

import ctypes
import json
import math
import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

BURST_SECONDS = 0.15
BURSTS = 4
# Work that takes this long needs no warming up, and is done once.
LONG_SECONDS = 2.0

Output = TypeVar("Output")
Pieces = Callable[[], Iterable[np.ndarray]]


def cpu_clock(process: int) -> Callable[[], float]:
    """Returns a clock that counts the CPU time of all of a process's threads. Zero is this process."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(process, ctypes.byref(clock)):
        raise OSError(f"process {process} has no CPU clock")
    return lambda: time.clock_gettime(clock.value)


def measure(process: int, record: Callable[[], Output], repeat: Callable[[int], object]) -> tuple[float, Output]:
    """Returns the seconds of one run, as the least mean of several bursts, and what the first run gave."""
    clock = cpu_clock(process)
    start = clock()
    output = record()
    if (first := clock() - start) >= LONG_SECONDS:
        return first, output

    def burst(times: int) -> float:
        start = clock()
        repeat(times)
        return clock() - start

    # Another process's clock lags by up to a tick, so a short run only tells how long a burst must be.
    times = 1
    while (seconds := burst(times)) < BURST_SECONDS / 2:
        times *= 2
    times = math.ceil(times * BURST_SECONDS / seconds)
    least = min(burst(times) for _ in range(BURSTS)) / times
    return least, output


def measure_peer(pieces: Pieces) -> tuple[float, np.ndarray]:
    """Times a Python peer. Each piece of its output is dropped at once while it is timed, as Vantage's are."""
    next(iter(pieces()))
    return measure(
        0,
        lambda: np.concatenate([np.ravel(piece) for piece in pieces()]),
        lambda times: [deque(pieces(), maxlen=0) for _ in range(times)],
    )


class Program:
    """A child process that answers each line with a line."""

    def __init__(self, *command: str) -> None:
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, line: str) -> str:
        """Sends a line and waits for the answer."""
        assert self.child.stdin and self.child.stdout
        print(line, file=self.child.stdin, flush=True)
        if answer := str(self.child.stdout.readline()):
            return answer
        raise RuntimeError(f"{self.child.args!r} has ended")


class Workloads(Program):
    """Vantage, natively or in Chromium. workloads/jobs.rs lists the jobs."""

    def order(self, name: str, argument: object = None) -> int:
        """Gives one order."""
        return int(self.ask(json.dumps({name: argument})))

    def prepare(self, files: Sequence[Path], job: dict[str, object]) -> int:
        """Sets a job up, and returns the process that will do it."""
        return self.order("prepare", {"job": json.dumps(job), "files": list(map(str, files))})

    def measure(self, files: Sequence[Path], job: dict[str, object]) -> tuple[float, int]:
        """Returns a job's seconds and its output's checksum."""
        process = self.prepare(files, job)
        return measure(process, lambda: self.order("record"), lambda times: self.order("repeat", times))


@dataclass
class Timing:
    """Vantage's seconds for a job, and its output."""

    native: float
    chromium: float
    output: np.ndarray


class Vantage:
    """Both builds, and a folder for inputs that are made on the way."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.native = Workloads("target/release/workloads")
        self.chromium = Workloads("node", "benches/peers/chromium.js")

    def compute(self, files: Sequence[Path], **job: object) -> np.ndarray:
        """Returns a job's output, without timing it."""
        self.native.prepare(files, job)
        self.native.order("record")
        return self._output()

    def time(self, files: Sequence[Path], **job: object) -> Timing:
        """Times a job in both builds, which must give the same bits."""
        (native, ours), (chromium, theirs) = (side.measure(files, job) for side in (self.native, self.chromium))
        if ours != theirs:
            raise AssertionError(f"Chromium and the native build differ in {job}")
        return Timing(native, chromium, self._output())

    def _output(self) -> np.ndarray:
        self.native.order("save", str(self.folder / "output"))
        return np.fromfile(self.folder / "output", np.float32)
