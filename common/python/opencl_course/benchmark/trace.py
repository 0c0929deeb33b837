"""Reads the file that a lesson's --trace writes."""

from dataclasses import dataclass
from pathlib import Path

from opencl_course.benchmark import schema
from opencl_course.benchmark.schema import NUMBER

VERSION = 1

_EVENT = {"ph": str, "name": str, "pid": int, "tid": int, "ts?": NUMBER, "dur?": NUMBER}
_FORM = {
    "traceEvents": [{**_EVENT, "args?": {"name?": str, "device?": str}}],
    "otherData": {"lesson": str},
}


@dataclass(frozen=True)
class Slice:
    track: str
    name: str
    start_ms: float
    end_ms: float


@dataclass(frozen=True)
class Timeline:
    step: str
    slices: list[Slice]


@dataclass(frozen=True)
class Trace:
    lesson: str
    devices: list[str]
    timelines: list[Timeline]


def read_trace(path: Path) -> Trace:
    content = schema.read_versioned(path, VERSION, _FORM)
    timelines: dict[int, Timeline] = {}
    tracks: dict[int, str] = {}
    devices: dict[str, None] = {}
    try:
        for event in content["traceEvents"]:
            if event["ph"] == "X":
                start, end = event["ts"] / 1e3, (event["ts"] + event["dur"]) / 1e3
                piece = Slice(tracks[event["tid"]], event["name"], start, end)
                timelines[event["pid"]].slices.append(piece)
            elif event["name"] == "process_name":
                timelines[event["pid"]] = Timeline(event["args"]["name"], [])
                devices[event["args"]["device"]] = None
            elif event["name"] == "thread_name":
                tracks[event["tid"]] = event["args"]["name"]
    except KeyError as error:
        raise schema.DamagedFileError(path, f"an event lacks {error}") from error
    return Trace(content["otherData"]["lesson"], list(devices), list(timelines.values()))


def last_run(timeline: Timeline) -> Timeline:
    """What happened within the last timed run, or all of it for a step that has none."""
    runs = [each for each in timeline.slices if each.name == "timed run"]
    if not runs:
        return timeline
    run = runs[-1]
    within = [
        each
        for each in timeline.slices
        if run.start_ms <= (each.start_ms + each.end_ms) / 2 <= run.end_ms and each is not run
    ]
    return Timeline(timeline.step, within or [run])
