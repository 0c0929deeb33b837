"""Lesson 07's binary cache and animation, and the traces of --trace."""

import json
from itertools import pairwise

import pytest
from opencl_course.benchmark.trace import last_run, read_trace
from opencl_course.runner import run_lesson
from PIL import Image

SMALL = ["--size", "67x35", "--frames", "3", "--steps-per-frame", "2", "--repeat", "1"]


@pytest.fixture
def lesson(built_lesson):
    return built_lesson("07")


def cache_state(lesson):
    (record,) = run_lesson(lesson, [*SMALL, "--step", "binary_cache"]).records
    assert record["status"] == "passed", record
    return record["cache"]


def test_cache_survives_whatever_happens_to_its_file(lesson, output_dir):
    assert [cache_state(lesson), cache_state(lesson)] == ["missing", "hit"]
    (file,) = (output_dir / "program_cache").iterdir()
    good = file.read_bytes()

    flipped = good[:-40] + bytes([good[-40] ^ 1]) + good[-39:]
    for number, damaged in enumerate([good[: len(good) // 2], flipped, b""], 1):
        file.write_bytes(damaged)
        assert cache_state(lesson) == "damaged"
        assert file.with_name(f"{file.name}.damaged-{number}").read_bytes() == damaged
    assert cache_state(lesson) == "hit"

    newer = good.replace(b"version 1\n", b"version 2\n", 1)
    file.write_bytes(newer)
    assert cache_state(lesson) == "newer"
    assert file.read_bytes() == newer


def test_cache_never_runs_the_binary_of_an_older_kernel(lesson, edit_kernel):
    cache_state(lesson)
    edit_kernel("kernels/wave/advance.cl", "+ stiffness[i]", "- stiffness[i]")
    (record,) = run_lesson(lesson, [*SMALL, "--step", "binary_cache"]).records
    assert (record["cache"], record["status"]) == ("stale", "failed")


def test_cache_that_cannot_be_written_is_done_without(lesson, output_dir):
    output_dir.write_text("a file where the folder should be")
    assert cache_state(lesson) == "missing"


def test_trace_shows_each_queue_and_the_order_of_its_commands(lesson, tmp_path, run_script):
    path = tmp_path / "trace.json"
    assert run_lesson(lesson, [*SMALL, "--step", "two_queues", "--trace", path]).exit_code == 0
    (timeline,) = read_trace(path).timelines

    def on(track):
        return [piece for piece in last_run(timeline).slices if piece.track == track]

    def last(count, track):
        """By order: a busy machine blurs where the host's clock puts the edges of a run."""
        return [piece for piece in timeline.slices if piece.track == track][-count:]

    computing, reading = last(9, "compute queue"), last(3, "transfer queue")
    assert [piece.name for piece in computing] == ["advance", "advance", "snapshot"] * 3
    assert [piece.name for piece in reading] == [f"read frame {i}" for i in range(3)]
    assert "clEnqueueReadBuffer" in {piece.name for piece in on("host")}
    assert "compile kernels/wave/advance.cl" in {piece.name for piece in timeline.slices}
    snapshot_users = [p for pair in zip(computing[2::3], reading, strict=True) for p in pair]
    assert all(a.end_ms <= b.start_ms + 0.01 for a, b in pairwise(snapshot_users))

    assert run_script("benchmark.py", "--timeline", path, "--output", tmp_path).returncode == 0
    with Image.open(tmp_path / "trace_timeline.png") as picture:
        assert picture.width > 500

    content = json.loads(path.read_text())
    path.write_text(json.dumps(content | {"traceEvents": content["traceEvents"][2:]}))
    done = run_script("benchmark.py", "--timeline", path)
    assert (done.returncode, "is damaged" in done.stderr) == (2, True)


def test_trace_with_no_place_to_go_is_refused_before_the_work(lesson, tmp_path):
    run = run_lesson(lesson, ["--trace", tmp_path / "absent" / "trace.json"])
    assert (run.exit_code, run.records) == (2, [])
    assert "there is no folder" in run.stderr


def test_animation_has_every_frame(lesson, tmp_path, run_script):
    run_lesson(lesson, [*SMALL, "--step", "two_queues", "--output", tmp_path / "wave.npy"])
    done = run_script(lesson.folder / "animate.py", "wave.npy", "wave.gif")
    assert done.returncode == 0, done.stderr
    with Image.open(tmp_path / "wave.gif") as gif:
        assert (gif.n_frames, gif.size) == (3, (67, 35))
