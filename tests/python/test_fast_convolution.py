"""Lesson 13's fastest steps, at the limits of their sums and of their pictures."""

import json
import zlib

import numpy as np
import pytest
from opencl_course import paths
from opencl_course.reference.convolution import convolve
from opencl_course.runner import run_lesson

KERNEL = "kernels/convolution/estimate.cl"


@pytest.fixture
def run(built_lesson):
    def run_step(step, *arguments):
        flags = ["--device", "cpu", "--repeat", "1", "--step", step, *map(str, arguments)]
        (record,) = run_lesson(built_lesson("13"), flags).records
        return record

    return run_step


def filter_file(folder, weights):
    np.savetxt(folder / "filter.txt", np.atleast_2d(np.float32(weights)), "%.9g")
    return folder / "filter.txt"


def stripes(folder):
    """Flat bands of every grey, 8 rows each."""
    np.save(
        folder / "stripes.npy", np.repeat(np.arange(256, dtype=np.uint8), 8 * 80).reshape(-1, 80)
    )
    return folder / "stripes.npy"


def widest_gap(weights, windows):
    """How far apart the differences between lesson 03's sum and the whole-number one can lie."""
    scale = 2.0 ** np.floor(np.log2(32767 / np.abs(weights).max()))
    estimates = windows @ np.round(np.float64(weights) * scale) / scale
    exact = np.zeros(len(windows), np.float32)
    for pixels, weight in zip(windows.T, weights, strict=True):
        exact += pixels.astype(np.float32) * weight
    return np.ptp(exact - estimates)


@pytest.mark.parametrize(
    "weights",
    [[0.7, 0.31], [0.9, -1.7, 0.83, 0.4], [-0.3, -0.61, 2.2], [31.7, -30.9, 1e-9, 0, 1e-42]],
    ids=["positive", "signed", "negative_first", "cancelling"],
)
def test_the_margin_holds_and_is_not_loose(run, tmp_path, weights):
    record = run("estimate", "--size", "40x9", "--filter", filter_file(tmp_path, weights))
    windows = np.random.default_rng(1).integers(0, 256, (500_000, len(weights)))
    assert record["margin"] < widest_gap(np.float32(weights), windows) <= 2 * record["margin"]


@pytest.mark.parametrize("rounding", ["truncate", "nearest"])
@pytest.mark.parametrize(
    "weights",
    [
        [0.7, 0.31],
        [[-0.3], [1.29]],
        [13.7, -12.9],
        [1e-4, 0.004],
        [0.5 + 2**-20, 0.5 - 2**-20],  # the whole numbers are round, and the floats are not
        [1 - 2**-15, 2**-15],  # the whole numbers and the floats are both exact
        [0, 0],
    ],
)
def test_every_pair_of_pixels_gets_the_right_byte(run, tmp_path, weights, rounding):
    weights = np.atleast_2d(np.float32(weights))
    pairs = np.uint8(np.indices((256, 256))).transpose(1, 2, 0).reshape(256, 512)
    picture = np.pad(pairs if len(weights) == 1 else pairs.T, (0, 32))  # beyond the frame
    np.save(tmp_path / "in.npy", np.ascontiguousarray(picture))
    record = run(
        "estimate",
        *["--input", tmp_path / "in.npy", "--filter", filter_file(tmp_path, weights)],
        *["--rounding", rounding, "--output", tmp_path / "out.npy"],
    )
    assert "choice" not in record
    expected = convolve(picture, weights, "valid", rounding)
    assert np.array_equal(np.load(tmp_path / "out.npy"), expected)


@pytest.mark.parametrize("name", ["gaussian:5", "sharpen", "emboss"])
def test_weights_that_lesson_03_never_rounds_need_no_margin(run, name):
    record = run("estimate", "--size", "64x40", "--filter", name)
    assert (record["status"], record["margin"], record["doubts_in_noise"]) == ("passed", 0, 0)


@pytest.mark.parametrize(
    ("columns", "width", "border", "rounding"),
    [(4, 1023, "valid", "truncate"), (8, 1026, "clamp", "nearest"), (16, 1024, "zero", "truncate")],
)
def test_a_picture_full_of_uncertain_pixels(run, tmp_path, columns, width, border, rounding):
    """With tenths for weights, every tenth sum lies on a boundary between two bytes."""
    weights = np.float32([[0.1, 0.3, -0.2], [0.4, 0.1, 0.3]])
    picture = np.random.default_rng(2).integers(0, 256, (70, width), dtype=np.uint8)
    picture[40:] = np.arange(width) // 4 % 256
    np.save(tmp_path / "in.npy", picture)
    record = run(
        "estimate",
        *["--input", tmp_path / "in.npy", "--filter", filter_file(tmp_path, weights)],
        *["--border", border, "--rounding", rounding, "--output", tmp_path / "out.npy"],
        *["--set", f"COLUMNS={columns}", "--set", "ROWS=4"],
    )
    assert 0.05 < record["doubts_in_noise"] < 0.15
    expected = convolve(picture, weights, border, rounding)
    assert np.array_equal(np.load(tmp_path / "out.npy"), expected)


@pytest.mark.parametrize("flat", [False, True])
def test_uncertain_pixels_must_be_done_again(run, edit_kernel, tmp_path, flat):
    problem = ["--size", "512x512", "--filter", "dense:3"]
    if flat:
        problem = ["--input", stripes(tmp_path), "--filter", "shake:3"]
    record = run("estimate", *problem)
    assert record["status"] == "passed"
    assert (record["doubts_in_greys"] > 0.99) == flat
    edit_kernel(KERNEL, "take_mark(marks, &p);", "false;")
    assert run("estimate", *problem)["status"] == "failed"


@pytest.mark.parametrize("shape", [(1, 1), (7, 1), (1, 6), (4, 4), (3, 5), (12, 2)])
def test_zeros_anywhere_in_the_filter(run, tmp_path, shape):
    """Each zero leaves a pixel with no partner in its half of a quad."""
    generator = np.random.default_rng(sum(shape))
    weights = generator.uniform(-0.1, 0.4, shape) * (generator.random(shape) < 0.7)
    flags = ["--size", "131x45", "--border", "clamp", "--filter", filter_file(tmp_path, weights)]
    record = run("estimate", *flags)
    assert (record["status"], record.get("choice")) == ("passed", None)


def test_huge_weights_get_the_exact_sums(run, tmp_path):
    record = run("estimate", "--size", "40x9", "--filter", filter_file(tmp_path, [3e38, -1e6]))
    assert record["status"] == "passed"
    assert record["choice"]["step"] == "known_weights"


@pytest.mark.parametrize(
    ("flags", "estimates"),
    [
        (["--filter", "dense:3"], True),
        (["--filter", "shake:3", "--rounding", "nearest"], True),
        (["--filter", "shake:3"], False),  # every flat area would be uncertain
        (["--filter", "gaussian:3", "--rounding", "nearest"], True),
        (["--filter", "box:3", "--rounding", "truncate"], False),
    ],
)
def test_best_estimates_only_where_that_pays(run, tmp_path, monkeypatch, flags, estimates):
    """A winner of tuning is known by the filter's size alone."""
    record = run("best", "--size", "64x40", *flags)
    winner = {name: record[name] for name in ("lesson", "device", "driver", "size", "variant")}
    winner |= {"step": "estimate", "local": [], "parameters": {}, "ms": 1, "default_ms": 2}
    winner["kernel_crc32"] = zlib.crc32((paths.ROOT / KERNEL).read_bytes())
    (tmp_path / "tuning.json").write_text(json.dumps({"version": 1, "winners": [winner]}))
    monkeypatch.setenv("OPENCL_COURSE_TUNING", str(tmp_path / "tuning.json"))

    record = run("best", "--size", "64x40", *flags)
    assert record["status"] == "passed"
    assert record["choice"]["step"] == ("estimate" if estimates else "cpu_vector")


def test_a_file_called_shake_is_not_hidden(run_command, built_lesson, tmp_path):
    picture = np.random.default_rng(3).integers(0, 256, (12, 20), dtype=np.uint8)
    np.save(tmp_path / "in.npy", picture)
    filter_file(tmp_path, [0.5]).rename(tmp_path / "shake")
    flags = ["--device", "cpu", "--step", "best", "--input", "in.npy", "--output", "out.npy"]
    command = [built_lesson("13").executable, *flags, "--border", "valid", "--filter"]
    assert run_command(*command, "shake").returncode == 0
    assert np.array_equal(np.load(tmp_path / "out.npy"), picture // 2)
    assert run_command(*command, "shake:7").returncode == 0
    assert np.load(tmp_path / "out.npy").shape == (6, 14)


@pytest.mark.parametrize("step", ["wide_loads", "estimate"])
@pytest.mark.parametrize(
    ("size", "name", "border", "columns"),
    [
        ("64x17", "dense:1", "valid", 8),  # no frame beside the blocks
        ("64x18", "dense:3", "valid", 8),  # blocks that read the last row
        ("48x11", "dense:3", "valid", 16),  # the narrowest picture with blocks
        ("47x19", "dense:3", "valid", 16),
        ("52x12", "dense:5x2", "clamp", 8),
        ("35x13", "dense:4", "zero", 4),
    ],
)
def test_blocks_up_to_the_edge_touch_nothing_beyond_it(
    built_lesson, oclgrind, step, size, name, border, columns
):
    flags = ["--repeat", "1", "--step", step, "--size", size, "--filter", name, "--border", border]
    flags += ["--set", f"COLUMNS={columns}", "--set", "ROWS=2", "--local", "4,1"]
    done = run_lesson(built_lesson("13"), flags, prefix=oclgrind)
    assert done.records[0]["status"] == "passed"
    # Oclgrind's compiler warns when it declines to unroll a loop.
    assert set(done.stderr.splitlines()) <= {"1 warning generated."}


@pytest.mark.parametrize("lanes", [4, 8, 16])
@pytest.mark.parametrize("weights", [[2.7, -1.9], [6e4, -6e4], [3e7, -1e7], [3e38, -3e38]], ids=str)
def test_cpu_vector_clamps_any_sum_at_any_vector_width(run, edit_kernel, tmp_path, lanes, weights):
    """The sums pass the ranges of a byte, a short, an int and a float."""
    header = f"#undef LANES\n#define LANES {lanes}\n#if LANES == 4"
    edit_kernel("kernels/convolution/vectors.cl", "#if LANES == 4", header)
    record = run("cpu_vector", "--size", "150x9", "--filter", filter_file(tmp_path, weights))
    assert record["status"] == "passed"
