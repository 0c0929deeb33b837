"""Lesson 15 with two PoCL devices, and with two MPI ranks on this machine."""

import os
import shutil

import numpy as np
import pytest
from opencl_course.errors import CourseError
from opencl_course.reference.matmul import operand_flags, tolerance
from opencl_course.runner import list_devices, parse_records

ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": 1,  # as in a container
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": 1,
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",  # shared memory, and no network
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",  # containers forbid the others
    "OMPI_MCA_oob_tcp_if_include": "127.0.0.0/8",
    "OMPI_MCA_mpi_yield_when_idle": 1,
}
LAUNCHER = ["mpirun", "-n", "2", "--oversubscribe", "--bind-to", "none"]
STEPS = ["static", "dynamic", "mpi"]


def absent(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must test this, but: {reason}")
    pytest.skip(reason)


@pytest.fixture
def two_devices(built_lesson, monkeypatch):
    lesson = built_lesson("15")
    for driver in ("pthread", "cpu"):  # PoCL has renamed it
        monkeypatch.setenv("POCL_DEVICES", f"{driver} {driver}")
        try:
            found = [d for d in list_devices(lesson) if d["platform"].startswith("Portable")]
        except CourseError:
            continue
        if len(found) == 2:
            return lesson, ",".join(str(device["device_index"]) for device in found)
    return absent("PoCL does not offer two devices")


@pytest.fixture
def run_step(two_devices, run_command):
    """Returns the finished process and its records."""
    lesson, indices = two_devices

    def run(step, *flags):
        command = [lesson.executable, "--json", "--repeat", "1", "--devices", indices]
        environment = dict(ENVIRONMENT)
        if step == "mpi":
            if shutil.which("mpirun") is None:
                absent("Open MPI is not installed")
            command = [*LAUNCHER, *command]
            environment["LSAN_OPTIONS"] = "detect_leaks=0"  # Open MPI leaks by itself
        done = run_command(*command, "--step", step, *flags, env=environment, timeout=120)
        records = parse_records(done.stdout)
        if records and records[0]["status"] == "skipped":
            absent(records[0]["reason"])
        return done, records

    return run


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(("m", "n", "k", "blocks"), [(131, 67, 45, 16), (1, 1, 1, 1)])
def test_two_workers_share_a_product(run_step, tmp_path, step, m, n, k, blocks):
    rng = np.random.default_rng(m)
    a, b = (rng.uniform(-1, 1, shape).astype(np.float32) for shape in ((m, k), (k, n)))
    done, records = run_step(step, *operand_flags(tmp_path, "in", a, b), "--output", "c.npy")

    assert done.returncode == 0, done.stdout + done.stderr
    error = np.abs(np.load(tmp_path / "c.npy") - a.astype(np.float64) @ b)
    assert (error <= tolerance(a, b, 2.0**-24)).all()
    (record,) = records  # only rank 0 prints
    assert (len(record["workers"]), len(record["owners"])) == (2, blocks)
    assert set(record["owners"]) == {0, min(1, blocks - 1)}
    if step != "dynamic":
        assert record["owners"] == [2 * block // blocks for block in range(blocks)]


@pytest.mark.parametrize(("step", "worker"), [("dynamic", 1), ("mpi", 0), ("mpi", 1)])
def test_a_failing_device_ends_the_run(run_step, step, worker):
    done, records = run_step(step, "--size", "40", "--fail", worker)
    assert done.returncode == 3
    assert f"Worker {worker} (" in done.stdout + done.stderr
    assert "CL_OUT_OF_RESOURCES" in done.stdout + done.stderr
    assert all(record["status"] == "failed" and "ms" not in record for record in records)


@pytest.mark.parametrize("step", ["dynamic", "mpi"])
def test_a_silent_device_ends_the_run(run_step, step):
    done, _ = run_step(step, "--size", "40", "--stall", "1", "--timeout", "1")
    assert done.returncode == 3
    assert "has not finished its block after 1 s" in done.stderr


@pytest.mark.parametrize("flags", [["--devices", "0,99"], ["--devices", "0,"], ["--timeout", "0"]])
def test_bad_flags_are_refused(run_step, flags):
    done, _ = run_step("dynamic", "--size", "8", *flags)
    assert done.returncode == 2
    assert done.stderr
