"""The harness's way of timing, for a peer: poison, warm up, check, time, check again."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, cast

import numpy as np

from opencl_course.benchmark.points import Timing, failed
from opencl_course.records import Device, Outcome
from opencl_course.reference import Array


class UnavailableError(Exception):
    """The peer cannot run here, which makes it skipped and not failed."""


@dataclass(frozen=True)
class Inputs:
    folder: Path  # what our own step saved under --dump
    flags: list[str]
    device: Device

    def array(self, name: str) -> Array:
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))


class Checked(TypedDict, total=False):
    reason: str  # only if the result is wrong
    error: float
    largest_difference: int


@dataclass(frozen=True)
class PeerCall:
    """One way of calling a peer. Of several, the fastest that is right counts."""

    setting: str
    version: str
    poison: Callable[[], object]
    run_ms: Callable[[], float]
    check: Callable[[], Checked]


Library = Callable[[Inputs], Iterator[PeerCall]]


def wall_timed(call: Callable[[], object]) -> Callable[[], float]:
    def run_ms() -> float:
        start = time.perf_counter()
        call()
        return (time.perf_counter() - start) * 1000

    return run_ms


def check_then_time(call: PeerCall, timing: Timing) -> Outcome:
    def once() -> float:
        call.poison()
        return call.run_ms()

    once()
    details = call.check()
    samples: list[float] = []
    if "reason" not in details:
        warm = time.perf_counter() + timing.warm_up_ms / 1000
        while time.perf_counter() < warm:
            once()
        enough = time.perf_counter() + timing.enough_ms / 1000
        while len(samples) < timing.repeat and (len(samples) < 2 or time.perf_counter() < enough):
            samples.append(once())
        details = call.check()
    if "reason" in details:
        outcome = failed(details["reason"])
    else:
        times = {"ms": statistics.median(samples), "samples_ms": samples}
        outcome = cast(Outcome, {"status": "passed", **times, **details})
    return outcome | {"setting": call.setting, "version": call.version}
