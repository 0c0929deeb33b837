"""Lesson 05 runs without SVM, and its checks can fail."""

import shutil
import sys

import pytest
from opencl_course.runner import run_lesson


def test_svm_is_skipped_with_a_reason_on_a_device_without_it(built_lesson, oclgrind):
    run = run_lesson(built_lesson("05"), ["--step", "svm", "--size", "5"], prefix=oclgrind)
    (record,) = run.records
    assert (run.exit_code, record["status"]) == (0, "skipped")
    assert "SVM" in record["reason"]


def test_no_svm_function_is_linked(built_lesson, run_command):
    if sys.platform != "linux" or shutil.which("nm") is None:
        pytest.skip("needs nm on Linux")
    imports = run_command("nm", "--dynamic", "--undefined-only", built_lesson("05").executable)
    assert "clEnqueueMapBuffer" in imports.stdout
    assert "SVM" not in imports.stdout
    assert "OPENCL_2" not in imports.stdout


def test_a_round_trip_that_leaves_an_element_unchanged_fails(built_lesson, edit_kernel):
    edit_kernel("kernels/memory/scalar.cl", "i < n", "i < n - 1")
    steps = ["write_read", "pinned", "map", "host_pointer", "sub_buffer"]
    flags = [word for step in steps for word in ("--step", step)]
    run = run_lesson(built_lesson("05"), [*flags, "--size", "1031"])
    assert run.exit_code == 1
    assert ["[1030]" in record["reason"] for record in run.records] == [True] * len(steps)


@pytest.mark.parametrize(
    "flags", [["--size", "0"], ["--size", "4x4"], ["--size", "9999999999"], ["--distinct", "257"]]
)
def test_a_bad_count_is_refused(built_lesson, flags):
    run = run_lesson(built_lesson("05"), flags)
    assert run.exit_code == 2
    assert f"{flags[0]} takes one whole number" in run.stderr
