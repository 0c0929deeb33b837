"""What the generic lesson tests leave out: that the convolution checks can fail, and the limits."""

import numpy as np
import pytest
from opencl_course import paths
from opencl_course.runner import run_lesson
from PIL import Image

CAMERA = paths.ROOT / "data" / "pictures" / "camera.png"


def one_record(lesson, step, *arguments):
    (record,) = run_lesson(lesson, ["--repeat", "1", "--step", step, *map(str, arguments)]).records
    return record


@pytest.mark.parametrize("name", ["out.png", "out.pgm", "out.npy"])
def test_identity_saves_the_picture_unchanged(built_lesson, tmp_path, name):
    path = tmp_path / name
    one_record(
        built_lesson("03"), "loops", "--input", CAMERA, "--filter", "identity", "--output", path
    )
    saved = np.load(path) if path.suffix == ".npy" else Image.open(path)
    assert np.array_equal(saved, Image.open(CAMERA))


@pytest.mark.parametrize(
    "path", sorted((paths.ROOT / "data" / "filters").glob("*.txt")), ids=lambda path: path.name
)
def test_sample_filters_load(built_lesson, path):
    record = one_record(built_lesson("03"), "loops", "--size", "20x9", "--filter", path)
    assert record["status"] == "passed"


def test_a_fused_multiply_add_is_caught(built_lesson, edit_kernel):
    edit_kernel(
        "kernels/convolution/local.cl",
        "sum +=\n                tile[(local_y + ky) * tile_width + local_x + kx] * "
        "filter[ky * filter_width + kx];",
        "sum = fma((float)tile[(local_y + ky) * tile_width + local_x + kx], "
        "filter[ky * filter_width + kx], sum);",
    )
    record = one_record(built_lesson("04"), "local", "--input", CAMERA, "--filter", "box")
    assert record["status"] == "failed"
    assert "ms" not in record


def test_separable_may_be_off_by_one_level_but_not_by_two(built_lesson, edit_kernel):
    edit_kernel("kernels/convolution/separable.cl", "(sums[row][i])", "(sums[row][i] + 2.0f)")
    record = one_record(built_lesson("13"), "separable", "--size", "40x20", "--filter", "box:2")
    assert record["status"] == "failed"


def test_separable_skips_a_filter_that_is_not(built_lesson):
    record = one_record(built_lesson("13"), "separable", "--size", "40x20", "--filter", "sharpen")
    assert record["status"] == "skipped"
    assert "not separable" in record["reason"]


def test_best_takes_the_largest_filter(built_lesson):
    record = one_record(built_lesson("13"), "best", "--size", "325x263", "--filter", "dense:255")
    assert record["status"] == "passed"


def test_the_break_even_race_follows_the_table(built_lesson, run_command):
    result = run_command(built_lesson("04").executable, "--step", "naive", "--size", "40x40")
    sizes = [line.split()[0] for line in result.stdout.splitlines() if line.startswith("   ")]
    assert sizes == ["picture", "8x8", "16x16", "32x32"]
    assert "with this filter." in result.stdout
