"""Measured figures in a page, taken from the saved runs in data/runs.

NN_name         the lesson's steps, GPU and CPU side by side
ladder NAME     the steps of all lessons of a ladder, at their common size
peers           every comparison with a library, with its target
peers NN_name   those of one lesson
hardware        the devices, the versions and the commands
targets NAME    the comparisons with a target in NAME.json; all others read gpu.json and cpu.json
"""

from dataclasses import replace
from pathlib import Path

from opencl_course import paths
from opencl_course.benchmark import Results, load, tables, wording
from opencl_course.benchmark.results import ran_on_host
from opencl_course.errors import CourseError
from opencl_course.lessons import find_lesson
from opencl_course.runner import Record


def _devices_in(name: str) -> list[Results]:
    path = paths.ROOT / "data" / "runs" / f"{name}.json"
    return load(path).by_device() if path.exists() else []


def saved_runs() -> list[Results]:
    """The GPU of gpu.json and the CPU of cpu.json, as far as they exist."""
    runs = []
    for kind in ("gpu", "cpu"):
        devices = _devices_in(kind)
        runs += [results for results in devices if results.device["device_type"] == kind][:1]
    return runs


def _captioned(
    sides: list[tuple[Results, list[Record]]], speed_up: bool, details: list[str]
) -> str:
    sides = [(results, records) for results, records in sides if records]
    if not sides:
        return ""
    captions = []
    for results, records in sides:
        problem = max((wording.problem(record) for record in records), key=len)
        name = f"{tables.kind_of(results)}: {results.device['device']}"
        if all(map(ran_on_host, records)):
            name = f"{tables.kind_of(results)} machine: {results.run['machine'].get('processor')}"
        captions.append(f"{name}, at `{problem}`." if problem else f"{name}.")
    table = tables.as_markdown(tables.steps_table(sides, speed_up, details))
    return f"{table}\n\n{' '.join(captions)}"


def _lesson(runs: list[Results], name: str) -> str:
    entries = [entry for results in runs for entry in results.lessons if entry["lesson"] == name]
    parts = [
        _captioned(
            [(results, results.steps(name, case)) for results in runs],
            entries[0]["compare_steps"],
            entries[0]["columns"],
        )
        for case in dict.fromkeys(case for entry in entries for case in entry["cases"])
    ]
    return "\n\n".join(filter(None, parts))


def _peers(runs: list[Results], lesson: str | None) -> str:
    table = tables.comparisons_table([run.of_lessons([lesson]) if lesson else run for run in runs])
    note = "The ratio is the peer's time over ours: below 1, we lose."
    return f"{tables.as_markdown(table)}\n\n{note}" if table[1:] else ""


def _targets(results: Results) -> str:
    targeted = [row for row in results.comparisons if "target" in row]
    table = _peers([replace(results, comparisons=targeted)], None)
    device = results.device
    return table and f"{table} On {device['device']}, {device['compute_units']} compute units."


def render(argument: str, page: Path) -> str:
    runs = saved_runs()
    match argument.split():
        case ["hardware"]:
            text = tables.as_markdown(tables.hardware_table(runs)) if runs else ""
        case ["peers"]:
            text = _peers(runs, None)
        case ["peers", lesson]:
            text = _peers(runs, find_lesson(lesson).name)
        case ["targets", name]:
            text = "\n\n".join(filter(None, map(_targets, _devices_in(name))))
        case ["ladder", name]:
            text = _captioned([(results, results.ladder(name)) for results in runs], True, [])
        case [lesson]:
            text = _lesson(runs, find_lesson(lesson).name)
        case _:
            raise CourseError(f"{paths.shown(page)}: cannot show '{argument}'.\n{__doc__}")
    return text or f"The saved runs hold no results for `{argument}`; `benchmark.py` measures them."
