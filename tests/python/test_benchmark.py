"""benchmark.py on fake executables that crash, hang and change."""

import json
import os
import re
import signal
import sys
import time
from contextlib import closing

import pytest
from fake_course import ALL, STEPS, SWEEP, FakeCourse
from opencl_course.benchmark import load
from opencl_course.benchmark.declaration import declaration_of
from opencl_course.benchmark.peers.comparisons import comparisons_of
from opencl_course.benchmark.points import Point, first_batch
from opencl_course.benchmark.progress import Progress
from opencl_course.errors import CourseError
from opencl_course.lessons import all_lessons


@pytest.fixture
def course(tmp_path):
    return FakeCourse(tmp_path / "a course")


def test_every_step_runs_on_every_device_into_strict_json(course):
    course.behave({"devices": ["cpu", "gpu"]})
    course.add_lesson("01_one", {"size": {"cpu": 100, "gpu": {"default": 400, "quick": 200}}})
    course.add_lesson("02_undeclared")
    course.add_lesson("03_not_measured", False)
    course.measure("--quick")
    content = course.content()
    assert content["version"] == 1
    assert [device["driver"] for device in content["devices"]] == ["1", "1"]
    assert [
        (r["device_index"], r["size"], r["step"])
        for r in course.records()
        if r["lesson"] == "01_one"
    ] == [
        (index, size, step) for index, size in enumerate(["100x100", "200x200"]) for step in STEPS
    ]
    assert {record["lesson"] for record in content["records"]} == {"01_one", "02_undeclared"}
    assert content["records"][0]["samples_ms"] == [7.2, 8, 9.6]
    assert len(course.processes()) == 4


def test_devices_are_chosen_and_the_others_results_kept(course):
    course.behave({"devices": ["cpu", "gpu"]})
    course.measure("--device", "gpu")
    assert {record["device_index"] for record in course.records()} == {1}
    course.measure("--device", "0")
    assert (course.ran(), len(course.records())) == (ALL, 8)
    assert "Fake gpu" in course.measure("--device", "quantum", expect=2)
    course.behave({})
    course.measure("--device", "gpu", expect=3)


@pytest.mark.parametrize(
    ("act", "words"), [("crash", "crashed"), ("hang", "did not finish"), ("failed", "as told")]
)
def test_a_bad_step_gets_no_speed_costs_no_other_and_is_tried_again(course, act, words):
    course.behave({"middle": act})
    assert words in course.measure("--timeout", 3 if act == "hang" else 60, expect=1)
    assert course.statuses() == ["passed", "failed", "passed", "passed"]
    assert not {"ms", "rate", "samples_ms"} & set(course.records()[1])
    course.behave({})
    course.measure()
    assert (course.ran(), course.statuses()) == (["middle"], ["passed"] * 4)


def test_a_crash_on_the_way_out_is_not_overlooked(course):
    course.behave({"at exit": "crash"})
    course.measure(expect=1)
    assert course.statuses() == ["passed"] * 3 + ["failed"]


def test_a_sweep_goes_on_after_a_crash(course):
    course.add_lesson("01_one", {"sweep": SWEEP})
    course.behave({"slow 2,1": "crash", "slow 2,2": "skipped"})
    course.measure(expect=1)
    assert [(r["local"], r["status"]) for r in course.records("shapes")] == [
        ([1, 1], "passed"),
        ([2, 1], "failed"),
        ([1, 2], "passed"),
        ([2, 2], "skipped"),
        ([16], "passed"),
    ]


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_an_interrupted_run_keeps_its_results_and_resumes(course, stop):
    course.behave({ALL[2]: "hang"})
    process = course.start("--no-plots")
    deadline = time.monotonic() + 60
    while ALL[2] not in course.ran() or len(course.records()) < 2:
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.05)
    os.killpg(process.pid, getattr(signal, stop))
    assert "run again" in process.communicate(timeout=60)[0]
    assert (process.returncode, course.statuses()) == (130, ["passed"] * 2)
    with pytest.raises(ProcessLookupError):
        os.kill(course.processes()[0], 0)
    course.behave({})
    course.measure()
    assert (course.ran(), course.statuses()) == (ALL[2:], ["passed"] * 4)


def test_what_the_budget_cuts_off_is_left_out_and_not_failed(course):
    course.behave({"slow": "hang"})
    assert "budget" in course.measure("--budget", 0.5)
    assert all(r["left_out"] and "budget" in r["reason"] for r in course.records())
    course.behave({})
    course.measure()
    assert course.statuses() == ["passed"] * 4


def test_a_size_that_would_take_too_long_is_left_out_with_the_reason(course):
    course.add_lesson("01_one", {"size": 100, "sizes": [2000, 50], "sweep": False})
    course.measure()
    large = {r["step"]: r for r in course.records("sizes") if r["arguments"] == "--size 2000"}
    assert "about 3.2 s" in large["slow"]["reason"]
    assert large["middle"]["ms"] == 1600
    assert course.ran().count("slow") == 2


def append_to(path):
    path.write_text(path.read_text() + "\n")


CHANGES = {
    "kernel": lambda course: append_to(course.root / "kernels/slow.cl"),
    "include": lambda course: course.write("kernels/common/shared.cl", ""),
    "executable": lambda course: append_to(course.root / "build/bin/01_one"),
    "driver": lambda course: course.behave({"driver": "2"}),
    "tuning": lambda course: course.write("output/tuning.json", "{}"),
    "size": lambda course: course.add_lesson("01_one", {"size": 50, "sweep": False}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_results_of_changed_things_are_set_aside_and_measured_again(course, change):
    course.measure()
    before = course.saved.read_text()
    CHANGES[change](course)
    assert "benchmark.old-1.json" in course.measure()
    assert (course.ran(), len(course.records())) == (ALL, 4)
    assert (course.output / "benchmark.old-1.json").read_text() == before


def test_only_current_results_are_reused_even_of_lessons_not_asked_for(course):
    course.add_lesson("02_two", {"sweep": False})
    course.measure()
    course.measure()
    assert course.ran() == []
    CHANGES["executable"](course)
    course.measure("2")
    assert (course.ran(), {r["lesson"] for r in course.records()}) == ([], {"02_two"})
    course.measure("2", "--fresh")
    assert course.ran() == ALL


def test_damaged_files_are_reported_and_kept(course):
    course.measure()
    good = course.saved.read_text()
    damages = [good[:-40], "[]", good.replace('"ms":8.0', '"ms":NaN'), good.replace("[7.2", '["x"')]
    for number, text in enumerate(damages, 1):
        course.saved.write_text(text)
        assert "is damaged" in course.run("--plot", expect=2)
        assert "is damaged" in course.measure()
        assert (course.output / f"benchmark.damaged-{number}.json").read_text() == text
        assert course.statuses() == ["passed"] * 4


def test_a_steps_own_details_may_have_any_type_but_its_status_may_not(course):
    course.measure()
    content = course.content()
    content["records"][0] |= {"error": "small", "version": 3, "choice": "mine", "own": [[]]}
    course.saved.write_text(json.dumps(content))
    assert load(course.saved).records == content["records"]
    content["records"][1]["status"] = "fine"
    course.saved.write_text(json.dumps(content))
    with pytest.raises(CourseError, match=r'records\[1\].status cannot be "fine" .*passed or'):
        load(course.saved)


def test_a_newer_file_is_left_alone(course):
    course.write("output/benchmark/benchmark.json", '{"version": 2}')
    assert "version 2" in course.measure(expect=2)
    assert (course.saved.read_text(), course.ran()) == ('{"version": 2}', [])


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"sizs": [1]}, '"sizs" is not one of'),
        ({"sizes": 5}, "sizes cannot be 5 (expected: array)"),
        ({"sizes": [1, 2.0]}, "sizes[1] cannot be 2.0 (expected: integer or string)"),
        ({"comparisons": [{"step": "a"}]}, 'comparisons[0] has no "peer"'),
        ({"comparisons": [{"step": "a", "peer": "b", "taget": 1}]}, '"taget" is not one of'),
        ({"tune": {"step": "a", "among": "b", "problems": []}}, 'tune.among cannot be "b"'),
        ({"steps": ["gone"]}, "no step gone"),
        ({"ladder": "up", "size": 50}, "ladder up runs at"),
    ],
)
def test_a_bad_declaration_is_named(course, declared, words):
    course.add_lesson("01_one", {"ladder": "up", "size": 100})
    course.add_lesson("02_two", declared)
    said = course.measure(expect=2)
    assert words in said and "02_two/lesson.json" in said


def test_a_log_gets_a_line_for_each_task_and_a_terminal_a_bar(monkeypatch, capsys):
    def shown():
        with closing(Progress(3)) as progress:
            progress.begin("first {task}")
            progress.advance()
            progress.advance(measured=False)
            progress.warn("once")
            progress.warn("once")
            progress.begin("second")
        said = capsys.readouterr()
        assert said.err == "    once\n"
        return said.out

    assert re.fullmatch(r"\[0/3, .*\] first {task}\n\[1/2, [\d:]+ left\] second\n", shown())
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    live = shown()
    assert "\n" not in live and re.search(r"\r\|.{10}\| \[1/2, .* second", live)
    assert live.split("\r")[-2].isspace()  # the bar is wiped at the end


def test_a_batch_is_what_repeated_flags_can_say():
    grid = [Point(step, (side,)) for step in "ab" for side in (1, 2)]
    assert first_batch(grid)[1] == ["--step", "a", "--step", "b", "--local", "1", "--local", "2"]
    assert first_batch(grid[1:])[0] == grid[1:2]
    pairs = [Point("a", (), (("X", x), ("Y", y))) for x, y in [(1, 1), (1, 2), (2, 2)]]
    assert first_batch(pairs)[1] == ["--step", "a", "--set", "X=1", "--set", "Y=1,2"]


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
@pytest.mark.parametrize("quick", [False, True])
def test_the_real_lessons_declarations_are_sound(kind, quick):
    ladders = {declaration_of(lesson, kind, quick).ladder for lesson in all_lessons()}
    assert "matmul" in ladders
    assert comparisons_of(all_lessons(), kind, quick)
