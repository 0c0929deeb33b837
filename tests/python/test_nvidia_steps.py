"""The steps for NVIDIA GPUs, as far as a machine without one can test them."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from opencl_course import paths
from opencl_course.runner import run_lesson

TILE = ["-DWIDTH=8", "-DHEIGHT=16", "-DITEM_M=8", "-DITEM_N=16", "-DTILE_K=8", "-DWHOLE_TILES=0"]
HALF_PRODUCT = "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"

# For each program of lesson 12: the host's macros, its kernels, and instructions that it must hold.
PROGRAMS = {
    "half_storage": (TILE, {"to_half", "matmul"}, []),
    "mma_basic": ([], {"to_half", "matmul"}, [HALF_PRODUCT]),
    "tf32": ([], {"pack", "matmul"}, ["cvt.rna.tf32.f32", "mma.sync.aligned.m16n8k8"]),
    "half": (["-DSTAGES=5"], {"pack", "matmul"}, [HALF_PRODUCT, "cp.async.wait_group 3;"]),
    "split_half": ([], {"find_largest", "pack", "matmul"}, [HALF_PRODUCT, "cp.async.cg"]),
    "split_packing": ([], {"pack"}, []),
    "split_warpgroup": ([], {"matmul"}, ["m64n128k16", "cp.async.bulk", "mbarrier.arrive.shared"]),
    "balance": ([], {"find_balance"}, []),
    "guard": (TILE, {"guard", "matmul"}, []),
    "warpgroup": (
        ["-DSTAGES=4"],
        {"pack", "matmul"},
        ["wgmma.mma_async.sync.aligned.m64n256k16", "cp.async.bulk"],
    ),
}


@pytest.fixture(scope="module")
def clang():
    """The command that compiles OpenCL C to PTX."""
    found = shutil.which("clang")
    if not found or b"nvptx64" not in subprocess.check_output([found, "-print-targets"]):
        if os.environ.get("CI") and sys.platform == "linux":
            pytest.fail("CI needs clang with its NVPTX target")
        pytest.skip("needs clang with its NVPTX target")
    # Clang 14's built-in declarations lack vload_half, which its header has.
    language = ["-x", "cl", "-cl-std=CL1.2", "-cl-no-stdinc", "-include", "opencl-c.h"]
    target = ["--target=nvptx64-nvidia-nvcl", "-march=sm_80"]
    return [found, *language, *target, "-O1", "-Werror", "-Wno-pass-failed", "-S"]


def joined(path, seen):
    """A file with its includes, each only once, as cl_helper joins them."""
    if path.resolve() in seen:
        return ""
    seen.add(path.resolve())
    text = path.read_text(encoding="utf-8")
    return re.sub(r'#include "(.*)"', lambda found: joined(path.parent / found[1], seen), text)


def to_ptx(clang, path, macros):
    command = [*clang, *macros, "-o", "-", "-"]
    source = joined(path, set())
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_tensor_program_compiles_to_ptx(clang, name):
    macros, kernels, instructions = PROGRAMS[name]
    done = to_ptx(clang, paths.ROOT / f"kernels/tensor/{name}.cl", macros)
    assert done.returncode == 0, done.stderr
    assert set(re.findall(r"\.entry (\w+)", done.stdout)) >= kernels
    for instruction in instructions:
        assert instruction in done.stdout


@pytest.mark.parametrize(("name", "sums"), [("warpgroup", 128), ("split_warpgroup", 64)])
def test_every_wgmma_fence_and_wait_names_the_sums(clang, name, sums):
    path = paths.ROOT / f"kernels/tensor/{name}.cl"
    code = to_ptx(clang, path, [*PROGRAMS[name][0], "-emit-llvm"]).stdout
    found = re.findall(r'wgmma\.(fence|wait_group)[^"]*", "([^"]*)"', code)
    assert {kind for kind, _ in found} == {"fence", "wait_group"}
    assert {operands.count("=f") for _, operands in found} == {sums}


@pytest.mark.parametrize("name", ["warpgroup", "split_warpgroup"])
def test_every_wgmma_is_a_comment_until_the_host_rebuilds_it(clang, name):
    ptx = to_ptx(clang, paths.ROOT / f"kernels/tensor/{name}.cl", PROGRAMS[name][0]).stdout
    lines = [line.strip() for line in ptx.splitlines() if "wgmma." in line]
    assert any("wgmma.mma_async" in line for line in lines)
    assert all(line.startswith("//HOPPER ") for line in lines)


def test_those_programs_cover_every_tensor_file():
    seen = set()
    for name in PROGRAMS:
        joined(paths.ROOT / f"kernels/tensor/{name}.cl", seen)
    assert seen >= {file.resolve() for file in (paths.ROOT / "kernels/tensor").iterdir()}


def test_the_compiler_checks_the_operands_of_inline_ptx(clang, edit_kernel, tmp_path):
    edit_kernel("kernels/tensor/mma.cl", "%12, %13}", "%12, %14}")
    done = to_ptx(clang, tmp_path / "course/kernels/tensor/mma_basic.cl", [])
    assert "invalid operand number" in done.stderr


@pytest.mark.parametrize(
    ("capability", "status"), [(61, "skipped"), (70, "skipped"), (72, "passed"), (80, "passed")]
)
def test_ptx_bytes_needs_capability_7_2(
    built_lesson, pretend_nvidia, edit_kernel, capability, status
):
    lesson = built_lesson("13")
    edit_kernel("kernels/convolution/ptx_bytes.cl", '"convert_ptx.cl"', '"convert.cl"')
    pretend_nvidia(capability)
    flags = ["--device", "cpu", "--repeat", "1", "--step", "ptx_bytes", "--size", "40x9"]
    assert run_lesson(lesson, flags).records[0]["status"] == status


@pytest.mark.parametrize(
    ("capability", "name", "step"),
    [(80, "dense:3", "estimate"), (80, "box:3", "cpu_vector"), (70, "dense:3", "cpu_vector")],
)
def test_best_estimates_untuned_only_with_ptx(
    built_lesson, pretend_nvidia, edit_kernel, capability, name, step
):
    lesson = built_lesson("13")
    edit_kernel("kernels/convolution/primitives.cl", "#ifdef WITHOUT_PTX", "#if 1")
    pretend_nvidia(capability)
    flags = ["--device", "cpu", "--repeat", "1", "--step", "best", "--size", "42x15"]
    [record] = run_lesson(lesson, [*flags, "--filter", name]).records
    assert (record["status"], record["choice"]["step"]) == ("passed", step)


@pytest.mark.parametrize(("name", "instruction"), [("ptx_bytes", "cvt.rzi"), ("estimate", "dp2a")])
def test_a_convolution_compiles_to_ptx(clang, name, instruction):
    block = "COLUMNS=4 ROWS=2 WORDS=3 IN_SKEW=0 OUT_SKEW=2 BORDER=0 ROUNDING=0"
    weights = "FILTER_WIDTH=3 FILTER_HEIGHT=1 SMALL_FILTER=1 FILTER_SPACE=constant"
    weights += " WHOLE_WEIGHTS=9,-7,5,0 SHIFT=4 LOW=-1 HIGH=1"
    # NVIDIA's compiler knows `asm` too.
    macros = [f"-D{macro}" for macro in f"{block} {weights} asm=__asm__".split()]
    done = to_ptx(clang, paths.ROOT / f"kernels/convolution/{name}.cl", macros)
    assert done.returncode == 0, done.stderr
    assert instruction in done.stdout
    assert "prmt.b32" in done.stdout
    assert "cvt.pack.sat.u8.s32.b32" in done.stdout
