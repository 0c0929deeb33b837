"""The harness's way of timing, for a peer: poison, warm up, check, time, check again."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from opencl_course.benchmark.points import Timing, failed
from opencl_course.reference import Array
from opencl_course.runner import Record


class UnavailableError(Exception):
    """The peer cannot run here, which makes it skipped and not failed."""


@dataclass(frozen=True)
class Task:
    folder: Path  # what our own step saved under --dump
    flags: list[str]
    device: Record

    def array(self, name: str) -> Array:
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))


@dataclass(frozen=True)
class Entry:
    """One way of calling a peer. Of several, the fastest that is right counts."""

    setting: str
    version: str
    poison: Callable[[], object]
    run_ms: Callable[[], float]
    check: Callable[[], Record]  # details, with a "reason" if the result is wrong


Contest = Callable[[Task], Iterator[Entry]]


def wall_timed(call: Callable[[], object]) -> Callable[[], float]:
    def run_ms() -> float:
        start = time.perf_counter()
        call()
        return (time.perf_counter() - start) * 1000

    return run_ms


def check_then_time(entry: Entry, timing: Timing) -> Record:
    def once() -> float:
        entry.poison()
        return entry.run_ms()

    once()
    details = entry.check()
    samples: list[float] = []
    if "reason" not in details:
        enough = time.perf_counter() + timing.enough_ms / 1000
        while len(samples) < timing.repeat and (len(samples) < 2 or time.perf_counter() < enough):
            samples.append(once())
        details = entry.check()
    about = {"setting": entry.setting, "version": entry.version}
    if "reason" in details:
        return about | failed(details["reason"])
    return (
        {"status": "passed", "ms": statistics.median(samples), "samples_ms": samples}
        | about
        | details
    )
