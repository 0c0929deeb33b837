"""Lesson 06 gives the right verdict when a bug is mended, a fix is broken or a tool is missing."""

import shutil
import sys

import pytest
from opencl_course import paths
from opencl_course.runner import parse_records

BROKEN = "lessons/06_debugging/broken"


@pytest.fixture
def edit(edit_kernel, tmp_path):
    shutil.copytree(paths.ROOT / BROKEN, tmp_path / "course" / BROKEN)
    return edit_kernel


@pytest.fixture
def run_step(built_lesson, run_command):
    def run(step, *flags, env=None):
        program = built_lesson("06").executable
        done = run_command(program, "--json", "--device", "cpu", "--step", step, *flags, env=env)
        (record,) = parse_records(done.stdout)
        assert done.returncode == (record["status"] == "failed"), done.stderr
        return record["status"], record.get("reason", "")

    return run


def test_mending_a_bug_turns_both_verdicts_round(edit, run_step, oclgrind):
    status, reason = run_step("counter_race", "--only", "broken")
    assert status == "failed"
    assert "counter_race.cl:5: if (i < n" in reason

    edit(f"{BROKEN}/counter_race.cl", "*count += 1", "atomic_inc(count)")
    assert run_step("counter_race", "--only", "broken")[0] == "passed"
    status, reason = run_step("counter_race")
    assert status == "failed"
    assert "was not caught" in reason


def test_a_bug_caught_for_another_reason_fails(edit, run_step):
    edit(f"{BROKEN}/index_overflow.cl", "get_global_id(0);", "get_global_id(0)")
    status, reason = run_step("index_overflow")
    assert status == "failed"
    assert "was not caught" in reason


def test_a_fix_with_right_values_and_a_race_fails(edit, run_step, oclgrind):
    edit("kernels/debugging/distances.cl", "barrier(CLK_LOCAL_MEM_FENCE);  // everyone", "//")
    assert run_step("second_barrier") == ("failed", "The fixed variant is wrong.")


def test_without_oclgrind_a_race_is_skipped_and_the_guard_still_caught(run_step, tmp_path):
    # PoCL needs its linker, so only Oclgrind may leave the PATH.
    if sys.platform == "win32" or shutil.which("ld") is None:
        pytest.skip("needs a PATH with the linker alone on it")
    (tmp_path / "ld").symlink_to(shutil.which("ld"))
    for flags in ([], ["--only", "broken"]):
        status, reason = run_step("second_barrier", *flags, env={"PATH": tmp_path})
        assert status == "skipped" or (flags and status == "failed")  # the race may lose
        assert "oclgrind is not on PATH" in reason
    assert run_step("missing_guard", env={"PATH": tmp_path})[0] == "passed"


@pytest.mark.parametrize(
    ("statement", "seconds", "words"),
    [
        ("for (;;) ((volatile global uchar*)out)[0] = 1;", "1", "time limit of 1 s"),
        ("((volatile global uchar*)0)[n] = 1;", "60", "the process crashed"),
    ],
    ids=["hang", "crash"],
)
def test_the_lesson_outlives_its_child(edit, run_step, statement, seconds, words):
    edit(f"{BROKEN}/index_overflow.cl", "if (i < kept)", f"{statement}\nif (i < kept)")
    status, reason = run_step("index_overflow", "--only", "broken", "--time-limit", seconds)
    assert status == "failed"
    assert words in reason
