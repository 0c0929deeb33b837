"""Lesson 12's split and wgmma products, with software in place of the tensor cores."""

import re
import shutil

import numpy as np
import pytest
from opencl_course import paths
from opencl_course.reference.matmul import operand_flags
from opencl_course.runner import run_lesson
from opencl_course.verification import verify_lesson

DRIVERS = paths.ROOT / "tests/drivers"


@pytest.fixture
def lesson_12(built_lesson, pretend_nvidia, edit_kernel, tmp_path):
    """The split steps run all of their own host code and kernels, but for the products."""
    lesson = built_lesson("12")
    tensor = tmp_path / "course/kernels/tensor"
    shutil.copy(DRIVERS / "software_pipeline.cl", tensor / "pipeline.cl")
    shutil.copy(DRIVERS / "software_warpgroup.cl", tensor)
    for name in ("mma", "hopper", "ring", "split_warpgroup", "warpgroup"):
        text = (tensor / f"{name}.cl").read_text(encoding="utf-8")
        text = re.sub(r"__asm__\(.*?\)\);", "x = y = z = w = NAN;", text, flags=re.DOTALL)
        text = re.sub(r"__asm__ volatile\(.*?\);\n", "\n", text, flags=re.DOTALL)
        (tensor / f"{name}.cl").write_text(text, encoding="utf-8")
    product = "kernels/tensor/split_warpgroup.cl"
    edit_kernel(product, "HIGH, LOW };", 'HIGH, LOW };\n#include "software_warpgroup.cl"')
    edit_kernel(product, "multiply_tile(sums, partial, ring,", "software_tile(sums, partial, a, b,")
    pretend_nvidia(90)
    return lesson


@pytest.fixture(params=["split_half", "split_warpgroup"])
def step(request):
    return request.param


@pytest.fixture
def multiply(lesson_12, step, tmp_path):
    def run(a, b):
        files = operand_flags(tmp_path, "case", np.float32(a), np.float32(b))
        flags = ["--device", "cpu", "--repeat", "1", "--step", step, *files]
        return run_lesson(lesson_12, flags).records[0]

    return run


def test_it_agrees_with_its_reference(lesson_12, step):
    [report] = verify_lesson(lesson_12, "cpu", 1, [step])
    assert (report.failures, report.skips) == ([], [])


@pytest.mark.parametrize("size", ["256x512x64", "300x260x1000", "391x257x70", "385x258x9"])
def test_warpgroup_stores_every_tile_in_its_place(
    lesson_12, edit_kernel, tmp_path, monkeypatch, size
):
    """Each of the two groups has several tiles, and works off one's backlog during the next."""
    shutil.copy(DRIVERS / "software_half_tile.cl", tmp_path / "course/kernels/tensor")
    product = "kernels/tensor/warpgroup.cl"
    edit_kernel(product, '"ring.cl"', '"ring.cl"\n#include "software_half_tile.cl"')
    sums = "software_sums(sums, a, b, corner_of_tile(tile, m, n), padded_rounds(k));"
    edit_kernel(product, "set_aside(", f"{sums} set_aside(")
    monkeypatch.setenv("POCL_MAX_PTHREAD_COUNT", "2")
    flags = ["--device", "cpu", "--repeat", "1", "--step", "warpgroup", "--size", size]
    [record] = run_lesson(lesson_12, flags).records
    assert (record["status"], record.get("choice")) == ("passed", None), record.get("reason")


@pytest.mark.parametrize(
    ("capability", "size", "chosen"),
    [
        (90, "384", "split_warpgroup"),
        (90, "64", "cpu_packed"),
        (90, "2000x3x2000", "cpu_packed"),
        (90, "900x900x100", "cpu_packed"),
        (86, "512", "cpu_packed"),
    ],
)
def test_best_splits_only_where_that_pays(
    lesson_12, pretend_nvidia, monkeypatch, capability, size, chosen
):
    pretend_nvidia(capability)
    flags = ["--device", "cpu", "--once", "--step", "best", "--size", size]
    monkeypatch.setenv("POCL_MAX_PTHREAD_COUNT", "2")  # the choice counts compute units
    assert run_lesson(lesson_12, flags).records[-1]["choice"]["step"] == chosen


RNG = np.random.default_rng(1)
A, B = RNG.normal(size=(70, 256)), RNG.normal(size=(256, 67))  # C has 2 x 2 tiles
UNITS = RNG.permutation(np.logspace(-6, 6, 256))


def with_value(matrix, place, value):
    changed = matrix.copy()
    changed[place] = value
    return changed


# The operands, and the fraction of C that needs plain floats.
CASES = {
    "mixed_units": (A * UNITS, B / UNITS[:, None], 0),
    "units_beyond_float": (A * UNITS**5, B / UNITS[:, None] ** 5, 0),
    "subnormal_operands": (A * 1e-41, B * 1e30, 0),
    "zero_lines": (with_value(A, 3, 0) * UNITS, with_value(B.T, 5, 0).T / UNITS[:, None], 0),
    "log_normal": (A * RNG.lognormal(0, 2, A.shape), B * RNG.lognormal(0, 2, B.shape), 0),
    "sums_that_cancel": (with_value(np.tile(A, 2), np.s_[:, ::256], 1e-9), np.vstack([B, -B]), 0),
    "outlier_that_dominates": (with_value(A, (65, 3), 1e13), with_value(B, 3, 1), 0),
    "outlier_that_meets_a_zero": (with_value(A, (65, 3), 1e13), with_value(B, (3, 0), 0), 0.25),
    "not_finite": (with_value(A, (65, 3), np.inf), B, 0.5),
    "short_sum": (A[:, :63], B[:63], 1),
}


@pytest.mark.parametrize("name", CASES)
def test_it_redoes_only_what_does_not_fit(multiply, name):
    a, b, redone = CASES[name]
    record = multiply(a, b)
    assert (record["status"], record["redone"]) == ("passed", redone)


def test_operands_too_thin_to_pack_are_multiplied_as_floats(multiply):
    record = multiply(np.resize(A, (1, 20000)), np.resize(B, (20000, 1)))
    assert (record["status"], record["redone"]) == ("passed", 1)
    assert record["choice"]["step"] == "register_tile"


def test_the_guard_makes_up_for_any_balance(multiply, edit_kernel):
    edit_kernel("kernels/tensor/balance.cl", "= shift_between(of_a, of_b)", "= 0")
    record = multiply(*CASES["mixed_units"][:2])
    assert (record["status"], record["redone"]) == ("passed", 1)
    assert record["error"] < 5e-7


def test_the_judge_allows_no_floor(multiply, edit_kernel):
    edit_kernel("kernels/tensor/guard.cl", "atomic_inc(&inaccurate);", "")
    assert multiply(*CASES["outlier_that_meets_a_zero"][:2])["status"] == "failed"
