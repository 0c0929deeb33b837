"""Lesson 02's chapter tells the truth about its commands."""

import re
import shutil
import sys

import pytest
from opencl_course import paths
from opencl_course.runner import run_lesson

LESSON = "lessons/02_first_kernel"
KERNEL = "kernels/basics/vector_add.cl"


@pytest.mark.skipif(sys.platform != "linux", reason="the chapter prints the command for Linux")
def test_the_raw_program_compiles_alone_with_the_printed_command(tmp_path, run_command, no_driver):
    chapter = (paths.ROOT / LESSON / "README.md").read_text(encoding="utf-8")
    compile_line, run_line, printed = re.search(
        r"^(c\+\+ .*)\n(.*)\n```\n\n```text\n([^`]*)```", chapter, re.MULTILINE
    ).groups()
    for name in (f"{LESSON}/raw.cpp", KERNEL):  # nothing else of the course is there
        (tmp_path / name).parent.mkdir(parents=True)
        shutil.copy(paths.ROOT / name, tmp_path / name)
    folder = tmp_path / LESSON

    compiled = run_command(*compile_line.split(), cwd=folder)
    assert (compiled.returncode, compiled.stderr) == (0, "")
    ran = run_command(run_line, cwd=folder)
    assert (ran.returncode, ran.stdout) == (0, printed)

    assert run_command(run_line, "missing.cl", cwd=folder).returncode == 2
    assert run_command(run_line, cwd=folder, env=no_driver).returncode == 3


def test_a_missing_guard_is_caught(built_lesson, edit_kernel):
    edit_kernel(KERNEL, "if (i >= n) return;", "")
    run = run_lesson(built_lesson("02"), ["--step", "kernel_only", "--size", "63"])
    assert run.exit_code == 1
    assert "past the end" in run.records[0]["reason"]


def test_every_step_shows_the_build_log(built_lesson, edit_kernel):
    edit_kernel(KERNEL, "b[i];", "misspelt[i];")
    run = run_lesson(built_lesson("02"), ["--size", "5"])
    assert run.exit_code == 3
    assert ["misspelt" in record["reason"] for record in run.records] == [True] * 3
