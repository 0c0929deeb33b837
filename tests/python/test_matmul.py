"""What the generic tests do not reach in the matmul lessons: other processors and other tiles."""

import numpy as np
import pytest
from opencl_course.runner import run_lesson


def statuses(lesson, *arguments):
    run = run_lesson(lesson, ["--device", "cpu", "--repeat", "1", *map(str, arguments)])
    return [(record["status"], record.get("reason", "")) for record in run.records]


@pytest.mark.parametrize(("lanes", "vectors"), [(4, 4), (16, 4)], ids=["neon", "avx512"])
def test_cpu_packed_with_the_vectors_of_other_processors(built_lesson, lanes, vectors):
    settings = [f"LANES={lanes}", f"VECTORS={vectors}", "DEPTH=128", "PANELS=2"]
    flags = [word for setting in settings for word in ("--set", setting)]
    # Several slices and several sets of panels, each ending in a ragged one.
    found = statuses(built_lesson("11"), "--step", "cpu_packed", "--size", "31x333x301", *flags)
    assert found == [("passed", "")]


@pytest.mark.parametrize("size", ["1x1x1", "5x700x3", "700x5x40", "97x101x600", "7001x70x9"])
def test_cpu_packed_shares_any_shape_among_many_cores(built_lesson, monkeypatch, size):
    monkeypatch.setenv("POCL_MAX_PTHREAD_COUNT", "12")
    assert statuses(built_lesson("11"), "--step", "cpu_packed", "--size", size) == [("passed", "")]


def test_cpu_packed_gives_the_same_bits_on_any_number_of_cores(built_lesson, monkeypatch, tmp_path):
    for cores in ("1", "5"):
        monkeypatch.setenv("POCL_MAX_PTHREAD_COUNT", cores)
        flags = ["--size", "1201x333x530", "--output", tmp_path / f"{cores}.npy"]
        assert statuses(built_lesson("11"), "--step", "cpu_packed", *flags) == [("passed", "")]
    assert np.array_equal(np.load(tmp_path / "1.npy"), np.load(tmp_path / "5.npy"))


def test_a_group_that_cannot_share_the_copy_is_skipped(built_lesson):
    [(status, reason)] = statuses(
        built_lesson("11"), "--step", "vector_loads", "--size", 8, "--local", "5,3"
    )
    assert status == "skipped"
    assert "15 items cannot share" in reason


SMALL_TILE = ["--local", "8,8", "--set", "ITEM_M=4", "--set", "ITEM_N=4"]


@pytest.mark.parametrize("size", ["32x32x16", "33x63x17", "70x32x1", "5x67x48", "67x5x31"])
def test_unaligned_steps_back_from_every_edge(built_lesson, size):
    flags = ["--step", "unaligned", "--size", size, *SMALL_TILE]
    assert statuses(built_lesson("11"), *flags) == [("passed", "")]


def test_unaligned_needs_whole_rows_of_a_tile_for_a_group(built_lesson):
    flags = ["--step", "unaligned", "--size", 8, "--local", "2,4", "--set", "ITEM_N=4"]
    [(status, reason)] = statuses(built_lesson("11"), *flags)
    assert status == "skipped"
    assert "a multiple of TILE_K" in reason


@pytest.mark.parametrize("size", ["64x32x512", "37x70x1001", "1x1x17", "5x3x16"])
def test_split_sum_with_any_number_of_parts(built_lesson, size):
    flags = ["--step", "split_sum", "--size", size, *SMALL_TILE, "--set", "PARTS=0,1,2,8,256"]
    assert statuses(built_lesson("11"), *flags) == [("passed", "")] * 5


@pytest.mark.parametrize(
    ("size", "parts"),
    [("64x64x2000", 8), ("64x64x33", 3), ("512x512x512", 4), ("600x600x200", 1)],
    ids=["as_asked", "three_rounds", "room_for_four", "no_room"],
)
def test_the_parts_that_are_used(built_lesson, edit_kernel, size, parts):
    flags = ["--device", "cpu", "--repeat", "1", "--step", "split_sum", "--size", size]
    flags += [*SMALL_TILE, "--set", "PARTS=8"]
    # Wrong unless the kernel gets this very number of parts, or is not needed.
    edit_kernel("kernels/matmul/split_sum.cl", "c[i] = sum;", f"c[i] = sum + (count - {parts});")
    (record,) = run_lesson(built_lesson("11"), flags).records
    assert (record["status"], record["parts"]) == ("passed", parts)


@pytest.mark.parametrize(
    ("size", "pads"), [("1x1x70001", False), ("70001x2x1", False), ("2x2x70001", True)]
)
def test_padding_stays_within_the_workspace_limit(built_lesson, size, pads):
    flags = ["--device", "cpu", "--repeat", "1", "--step", "double_buffer", "--size", size]
    (record,) = run_lesson(built_lesson("11"), [*flags, *SMALL_TILE]).records
    assert record["status"] == "passed"
    small_tiles = {"ITEM_M": 2, "ITEM_N": 2, "TILE_K": 16}
    instead = {"step": "register_tile", "local": [8, 8], "parameters": small_tiles}
    assert record.get("choice") == (None if pads else instead)
    assert ("more than twice as much as A and B" in record.get("chosen", "")) != pads


@pytest.mark.parametrize(("step", "size"), [("double_buffer", "9x13x21"), ("split_sum", "5x7x35")])
def test_two_buffers_fit_32_kib_of_local_memory(built_lesson, oclgrind, step, size):
    def run(local_bytes, *more):
        flags = ["--repeat", "1", "--step", step, "--size", size, *more]
        flags += ["--set", "PARTS=2"] if step == "split_sum" else []
        device = [*oclgrind[:-1], str(local_bytes)]
        done = run_lesson(built_lesson("11"), flags, prefix=device)
        assert done.stderr == ""
        return done.records[0]

    record = run(32768)
    assert record["status"] == "passed"
    assert "TILE_K=8" in record["chosen"]
    assert record.get("parts", 2) == 2
    assert run(32768, "--local", "8,16")["status"] == "skipped"


def test_two_buffers_keep_their_tile_where_it_fits(built_lesson):
    flags = ["--device", "cpu", "--repeat", "1", "--step", "double_buffer", "--size", "19x21x35"]
    (record,) = run_lesson(built_lesson("11"), flags).records
    if record["platform"] != "Portable Computing Language":
        pytest.skip("only PoCL is known to have more than 32 KiB of local memory")
    assert (record["status"], record.get("chosen")) == ("passed", None)


def test_clblast_is_skipped_where_groups_are_too_small(built_lesson, monkeypatch):
    monkeypatch.setenv("POCL_MAX_WORK_GROUP_SIZE", "32")
    [(status, reason)] = statuses(built_lesson("10"), "--step", "clblast", "--size", 64)
    if "was not found" in reason:
        pytest.skip("CLBlast is not installed")
    assert status == "skipped"
    assert "larger work-groups" in reason


def half_storage(lesson, folder, a, b):
    np.save(folder / "a.npy", np.float32(a))
    np.save(folder / "b.npy", np.float32(b))
    files = ["--a", folder / "a.npy", "--b", folder / "b.npy"]
    [outcome] = statuses(lesson, "--step", "half_storage", *files)
    return outcome


@pytest.mark.parametrize("value", [70000, 1e-6])
def test_halves_refuse_what_they_cannot_hold(built_lesson, tmp_path, value):
    status, reason = half_storage(built_lesson("12"), tmp_path, [[value]], [[1]])
    assert status == "skipped"
    assert "65504" in reason


def test_the_floor_of_a_half_is_allowed_for(built_lesson, tmp_path):
    assert half_storage(built_lesson("12"), tmp_path, [[1, 1e-7]], [[0], [1]]) == ("passed", "")


def test_half_tolerance_still_catches_a_dropped_term(built_lesson, edit_kernel):
    edit_kernel("kernels/tensor/to_half.cl", "column < columns", "column < columns - 1")
    [(status, _)] = statuses(built_lesson("12"), "--step", "half_storage", "--size", "8x8x2000")
    assert status == "failed"
