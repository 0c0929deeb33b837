"""Lesson 20's steps, beyond the cases of its reference.py. The tests in chat/ run checkpoints."""

import numpy as np
import pytest
from opencl_course import paths
from opencl_course.benchmark.peers.calls import Inputs, check_then_time
from opencl_course.benchmark.points import Timing
from opencl_course.compare import find_mismatch
from opencl_course.reference import Outcome
from opencl_course.runner import run_lesson
from test_nvidia_steps import clang, to_ptx  # noqa: F401

KERNELS = "kernels/language_model"
TINY = ["--size", "8x24+1x1x19x8+23x16x8x2x1x12", "--prompt", "3", "--tokens", "3"]


@pytest.fixture(scope="module")
def lesson(built_lesson):
    return built_lesson("20_language_model")


def run_steps(lesson, steps, flags, prefix=()):
    chosen = [word for step in steps.split() for word in ("--step", step)]
    return run_lesson(lesson, ["--repeat", "1", *chosen, *flags], prefix=prefix)


def mismatches(lesson, record, dump):
    arrays = {path.stem: np.load(path) for path in (dump / record["step"]).glob("*.npy")}
    expected = lesson.load_module("reference.py").expect(Outcome(record["step"], record, arrays))
    return [found.message for found in map(find_mismatch, expected) if found]


def assert_right(lesson, run, dump):
    assert not run.stderr, run.stderr[:3000]
    assert {record["status"] for record in run.records} == {"passed"}, run.records
    for record in run.records:
        assert not mismatches(lesson, record, dump), record["step"]


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--size 5", "ROWSxCOLUMNS"),
        ("--size gpt3", "gpt2-xl"),
        ("--size 0x4", "--size"),
        ("--size 8x8+", "--size"),
        ("--size 70000x70000", "2,000,000,000"),
        ("--size 50x16x10x4x1x8", "multiple of its number of heads"),
        ("--size 16000000x16x512x4x1x8", "2,000,000,000"),
        ("--prompt 129", "from 1 to 128"),
        ("--prompt 100 --tokens 30", "from 1 to 29"),
    ],
)
def test_bad_sizes_are_refused(lesson, flags, says):
    run = run_lesson(lesson, flags.split())
    assert run.exit_code == 2
    assert says in run.stderr


def test_a_model_beyond_the_device_is_skipped_before_it_is_made(lesson, oclgrind):
    (record,) = run_steps(lesson, "generate", ["--size", "gpt2-xl"], oclgrind).records
    assert record["status"] == "skipped"
    assert "of device memory" in record["reason"]
    assert "half weights" in record["reason"]


@pytest.mark.parametrize(
    ("step", "file", "old", "new"),
    [
        ("softmax_three_pass", "", "group_max(max_of_lanes(own_max), &scratch)", "0.0f"),
        ("softmax_online", "", "own_max = -FLT_MAX", "own_max = -INFINITY"),
        ("softmax", "", "largest = -FLT_MAX", "largest = 0.0f"),
        ("layer_norm", "moments", "variance + epsilon", "variance"),
        ("layer_norm", "moments", "deviation * deviation", "row[i] * row[i] - mean * mean"),
        ("fused", "gelu", "0.044715f", "0.0447f"),
        ("half_weights", "rearrange", "vstore_half_rte", "vstore_half_rtz"),
        ("attention", "", "own_keys() > lead", "own_keys() > 1 + lead"),
        ("attention", "", "rows[q].sum * correction", "rows[q].sum"),
        ("generate", "", "(first + row) * width", "row * width"),
        ("generate", "", "= -(int)winner", "= abs(-(int)winner - 1)"),
    ],
)
@pytest.mark.proofs
def test_both_checks_find_a_fault(lesson, oclgrind, edit_kernel, tmp_path, step, file, old, new):
    edit_kernel(f"{KERNELS}/{file or step}.cl", old, new)
    shape = [] if step == "fused" else ["--local", "2"]
    run = run_steps(lesson, step, [*TINY, *shape, "--dump", str(tmp_path)], oclgrind[:1])
    (record,) = run.records
    assert (record["status"], run.exit_code) == ("failed", 1), record
    assert mismatches(lesson, record, tmp_path)


def test_logits_that_hold_nan_give_no_token(lesson, oclgrind, edit_kernel):
    edit_kernel(f"{KERNELS}/generate.cl", "= logits[token]", "= token == 7 ? NAN : logits[token]")
    (record,) = run_steps(lesson, "generate", [*TINY, "--local", "4"], oclgrind).records
    assert record["status"] == "failed"
    assert "NaN" in record["reason"]


@pytest.mark.parametrize(
    ("steps", "flags"),
    [
        # Two sub-groups, and a row that ends within a batch.
        ("softmax layer_norm matvec half_weights linear", "--size 5x1100 --local 64"),
        # Two tiles of queries, the second ragged, at a head width that is no whole float4.
        ("attention", "--size 1x1x37x7 --set ITEM_Q=4"),
        # A second batch of the prompt, whose tiles start within the cache.
        ("generate", "--size 7x140x2x1x1x3 --prompt 137 --tokens 1 --local 64"),
    ],
)
@pytest.mark.proofs
def test_the_gpu_forms_have_no_race(lesson, oclgrind, tmp_path, steps, flags):
    run = run_steps(lesson, steps, [*flags.split(), "--dump", str(tmp_path)], oclgrind)
    assert_right(lesson, run, tmp_path)


@pytest.mark.proofs
def test_odd_sizes_in_the_cpu_form(lesson, oclgrind, tmp_path):
    flags = ["--size", "7x13+1x2x9x3+5x12x9x3x2x7", "--prompt", "10", "--local", "1"]
    run = run_steps(lesson, "", [*flags, "--dump", str(tmp_path)], oclgrind)
    assert_right(lesson, run, tmp_path)


@pytest.mark.proofs
def test_a_row_as_long_as_the_vocabulary_keeps_its_small_terms(lesson, tmp_path):
    flags = ["--size", "3x50257", "--local", "1", "--dump", str(tmp_path)]
    run = run_steps(lesson, "softmax_three_pass softmax_online layer_norm", flags)
    assert_right(lesson, run, tmp_path)


PTX_MACROS = {
    "softmax": "LANES=4 PER_ITEM=4",
    "linear": "LANES=4 BATCH=3 WITH_NORM=1 HALF=1",
    "attention_row": "LANES=4 HEAD=64",
    "generate": "LANES=1",
}


@pytest.mark.parametrize("name", PTX_MACROS)
@pytest.mark.proofs
def test_on_nvidia_the_reductions_are_warp_shuffles(clang, name):  # noqa: F811
    macros = f"GROUP=256 SUBGROUP_PTX=1 {PTX_MACROS[name]}"
    path = paths.ROOT / KERNELS / f"{name}.cl"
    done = to_ptx(clang, path, [f"-D{macro}" for macro in macros.split()])
    assert done.returncode == 0, done.stderr
    assert "shfl.sync" in done.stdout


def test_the_numpy_peer_must_write_our_text(lesson, oclgrind, tmp_path):
    pytest.importorskip("threadpoolctl")
    run_steps(lesson, "generate", [*TINY, "--local", "1", "--dump", str(tmp_path)], oclgrind[:1])
    inputs = Inputs(tmp_path / "generate", [], {"device_type": "cpu", "compute_units": 1})
    peer = lesson.load_module("peers.py").numpy_gpt2

    def statuses():
        return [check_then_time(call, Timing(2, 1, 60))["status"] for call in peer(inputs)]

    assert statuses() == ["passed", "passed"]
    np.save(inputs.folder / "logits.npy", inputs.array("logits") + 0.001)
    assert statuses() == ["failed", "failed"]
