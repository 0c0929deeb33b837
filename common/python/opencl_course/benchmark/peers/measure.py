"""Measures each of our steps and its peers one right after the other, on one problem."""

import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from opencl_course.benchmark.journal import Journal
from opencl_course.benchmark.peers import fastest
from opencl_course.benchmark.peers.comparisons import Comparison, Peer, judged
from opencl_course.benchmark.peers.libraries import Libraries
from opencl_course.benchmark.points import Point, PointRunner, Timing
from opencl_course.benchmark.progress import Progress
from opencl_course.benchmark.wording import count
from opencl_course.records import Device, Outcome

Rounds = dict[str, list[Outcome]]


def _memory_folder() -> str | None:
    """The largest problems dump gigabytes, which a disk takes longer over than the measuring."""
    folder = "/dev/shm"
    roomy = os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > 8 * 2**30
    return folder if roomy else None


def _step_as_peer(peer: Peer, runner: PointRunner, flags: list[str]) -> Outcome:
    """The same flags and seed give the other lesson the same inputs."""
    assert peer.lesson is not None
    points = [Point(peer.step, (), tuple(setting.items())) for setting in peer.settings]
    runs = replace(runner, lesson=peer.lesson).run(flags, points)
    return fastest([record | {"setting": str(point)} for point, record in runs])


def _measure(
    group: list[Comparison], runner: PointRunner, libraries: Libraries, rounds: int
) -> tuple[Rounds, Rounds]:
    flags = group[0].flags
    points = list(dict.fromkeys(Point(each.declared["step"]) for each in group))
    peers = {each.peer.name: each.peer for each in group}
    needs_inputs = any(peer.lesson is None for peer in peers.values())
    ours: Rounds = defaultdict(list)
    theirs: Rounds = defaultdict(list)
    with tempfile.TemporaryDirectory(dir=_memory_folder(), ignore_cleanup_errors=True) as dump:
        for _ in range(rounds):
            saving = ["--dump", dump] if needs_inputs and not ours else []
            for point, record in runner.run([*flags, *saving], points):
                ours[point.step].append(record)
            passed = [step for step, records in ours.items() if records[0]["status"] == "passed"]
            for name, peer in peers.items():
                if not passed:
                    outcome = Outcome(status="skipped", reason="our own step gave no result")
                elif peer.lesson is not None:
                    outcome = _step_as_peer(peer, runner, flags)
                else:
                    # Steps of one problem may do different jobs, so a peer gets its own step's.
                    own = (each.declared["step"] for each in group if each.peer == peer)
                    inputs = Path(dump) / next((s for s in own if s in passed), passed[0])
                    outcome = libraries.measure(name, inputs, flags, runner.device, runner.timing)
                theirs[name].append(outcome)
    return ours, theirs


def measure_peers(
    journal: Journal, comparisons: Sequence[Comparison], device: Device, timing: Timing, quick: bool
) -> None:
    judged_stamps = {
        row["stamp"]
        for row in journal.results.comparisons
        if "ratio" in row and row["device_index"] == device["device_index"]
    }
    groups: dict[tuple[str, ...], list[Comparison]] = defaultdict(list)
    for each in comparisons:
        if each.stamp(device, quick) not in judged_stamps:
            groups[(each.lesson.name, *each.flags)].append(each)
    # A CPU's speed drifts with its other work, so there the two sides take turns.
    rounds = 1 if quick or device["device_type"] == "gpu" else 5
    if rounds > 1:
        # A check leaves PoCL's cores idle, but not those of a library whose threads spin.
        timing = replace(timing, warm_up_ms=100)
    print(
        f"{device['device']}: {count(len(groups), 'problem')} to measure against peers.", flush=True
    )
    with closing(Progress(len(groups))) as progress, closing(Libraries()) as libraries:
        for name, group in groups.items():
            progress.begin(" ".join(name))
            stamps = [each.stamp(device, quick) for each in group]
            runner = PointRunner(group[0].lesson, device, timing, progress.warn)
            ours, theirs = _measure(group, runner, libraries, rounds)
            for each, stamp in zip(group, stamps, strict=True):
                sides = ours[each.declared["step"]], theirs[each.peer.name]
                row = judged(each, *sides, device, stamp)
                journal.add_comparison(row)
                for who, side in ((row["step"], row["ours"]), (each.peer.label, row["theirs"])):
                    if side["status"] != "passed":
                        progress.warn(f"{who} {side['status']}: {side['reason']}")
            progress.advance()
