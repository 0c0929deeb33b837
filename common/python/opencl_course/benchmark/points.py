"""Runs many points in few processes, and confines a crash or a hang to the point at fault."""

import itertools
import math
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import cast

from opencl_course.benchmark import clocks
from opencl_course.benchmark.child import Child
from opencl_course.benchmark.results import compact
from opencl_course.errors import EXIT_OPENCL, EXIT_USAGE
from opencl_course.lessons import Lesson
from opencl_course.records import Device, JsonObject, Outcome
from opencl_course.runner import describe_exit

SPEEDS = ("ms", "wall_ms", "samples_ms", "rate", "rate_unit", "clock", "event_ms")
OUT_OF_TIME = "the time budget ran out; run again to go on, or raise --budget"


@dataclass(frozen=True)
class Point:
    """One step, with one work-group shape and setting. What is empty takes the default."""

    step: str
    local: tuple[int, ...] = ()
    settings: tuple[tuple[str, int], ...] = ()  # in the order in which the step lists them

    def __str__(self) -> str:
        words = [self.step, "x".join(map(str, self.local)), *(f"{n}={v}" for n, v in self.settings)]
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Timing:
    """How every point is timed, the peers' too."""

    repeat: int
    enough_ms: int
    timeout: float  # the seconds that one point may take
    warm_up_ms: int = 0  # of untimed runs between the first check and the timed ones

    @property
    def flags(self) -> list[str]:
        flags = ["--repeat", str(self.repeat), "--enough-ms", str(self.enough_ms)]
        return [*flags, "--warm-up-ms", str(self.warm_up_ms)] if self.warm_up_ms else flags


def failed(reason: str, exit_code: int | None = None) -> Outcome:
    outcome: Outcome = {"status": "failed", "reason": reason.strip()}
    return outcome | {"exit_code": exit_code} if exit_code else outcome


def left_out(reason: str) -> Outcome:
    return {"status": "skipped", "left_out": True, "reason": reason}


def _flags_for(points: Sequence[Point]) -> list[str] | None:
    """Repeated flags make an executable run every combination. None if that is not `points`."""
    steps = dict.fromkeys(point.step for point in points)
    shapes = dict.fromkeys(point.local for point in points)
    values: dict[str, dict[int, None]] = {}
    for name, value in (setting for point in points for setting in point.settings):
        values.setdefault(name, {})[value] = None
    if () in shapes and len(shapes) > 1:
        return None
    combinations = itertools.product(steps, shapes, itertools.product(*values.values()))
    implied = (Point(s, l, tuple(zip(values, v, strict=True))) for s, l, v in combinations)  # noqa: E741
    if any(one != other for one, other in itertools.zip_longest(implied, points)):
        return None
    flags = [("--step", step) for step in steps]
    flags += [("--local", ",".join(map(str, shape))) for shape in shapes if shape]
    flags += [("--set", f"{name}={','.join(map(str, each))}") for name, each in values.items()]
    return [word for pair in flags for word in pair]


def first_batch(points: Sequence[Point]) -> tuple[Sequence[Point], list[str]]:
    """The longest start of `points` that one process can run, and its flags."""
    batches = (points[:count] for count in range(len(points), 0, -1))
    return next((batch, flags) for batch in batches if (flags := _flags_for(batch)))


def _cleaned(record: JsonObject) -> Outcome:
    kept = {name: value for name, value in compact(record).items() if value is not None}
    samples = kept.get("samples_ms", [])
    if kept["status"] == "passed" and (("ms" in record and "ms" not in kept) or None in samples):
        kept |= failed("its time is not a finite number")
    if kept["status"] != "passed":
        kept = {"reason": "no reason given"} | {n: v for n, v in kept.items() if n not in SPEEDS}
    if "rate" not in kept:
        kept.pop("rate_unit", None)
    outcome = cast(Outcome, kept)
    clocks.correct(outcome)
    return outcome


@dataclass(frozen=True)
class PointRunner:
    """Runs the points of one lesson on one device."""

    lesson: Lesson
    device: Device
    timing: Timing
    warn: Callable[[str], None]
    deadline: float = math.inf  # on time.monotonic()
    env: Mapping[str, str] | None = None

    def run(
        self, flags: Sequence[str], points: Sequence[Point]
    ) -> Generator[tuple[Point, Outcome], None, None]:
        """A record for each point, in order, as soon as it is known."""
        done = 0
        while done < len(points) and time.monotonic() < self.deadline:
            batch, selection = first_batch(points[done:])
            for record in self._run_batch([*flags, *selection], batch):
                yield points[done], record
                done += 1
        for point in points[done:]:
            yield point, left_out(OUT_OF_TIME)

    def _run_batch(self, flags: list[str], batch: Sequence[Point]) -> Iterator[Outcome]:
        """Records up to and including that of the first point that kills the process."""
        command = [str(self.lesson.executable), "--json", *self.timing.flags, *flags]
        if self.lesson.needs_device:
            command += ["--device", str(self.device["device_index"])]
        with closing(Child(command, self.env)) as child:
            for count, point in enumerate(batch, 1):
                seconds = min(self.timing.timeout, self.deadline - time.monotonic())
                try:
                    record = child.next_record(seconds)
                    # A death on the way out, as from a damaged heap, counts against the last.
                    if record is not None and count == len(batch):
                        while child.next_record(self.timing.timeout) is not None:
                            pass
                        record = record if 0 <= child.exit_code <= EXIT_OPENCL else None
                except TimeoutError:
                    if time.monotonic() < self.deadline:
                        yield failed(f"did not finish in {self.timing.timeout:g} s (--timeout)")
                    return
                if record is None:
                    yield death_of(child)
                    return
                if record.get("step") != point.step:
                    yield failed(f"answered for step {record.get('step')} instead")
                    return
                yield _cleaned(record)
            if child.stderr:
                self.warn(child.stderr)


def death_of(child: Child) -> Outcome:
    if child.exit_code in (EXIT_USAGE, EXIT_OPENCL):
        return failed(child.stderr or "gave no result", child.exit_code)
    how = describe_exit(child.exit_code) if child.exit_code else "gave no result"
    return failed(f"{how}\n{child.stderr}")
