"""Lesson 01 reports what clinfo reports, and copes with whatever drivers are installed."""

import re
import shutil
from pathlib import Path

import pytest
from opencl_course.runner import parse_records

# A second driver to stand beside PoCL, where Debian and Ubuntu put it.
OCLGRIND_DRIVER = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")


@pytest.fixture
def query(built_lesson, run_command):
    def run(*arguments, env=None):
        done = run_command(built_lesson("01").executable, *arguments, env=env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def clinfo_devices(text):
    """One {query: answer} for each device, in order. Lines look like `[POCL/0]  NAME  value`."""
    devices = {}
    for device, name, value in re.findall(r"^\[(\S+/\d+)\] +(CL_\w+) *(.*)$", text, re.MULTILINE):
        devices.setdefault(device, {})[name] = value
    return list(devices.values())


def words(value):
    return [str(each) for each in value] if isinstance(value, list) else str(value).split()


def test_values_agree_with_clinfo(query, run_command):
    if shutil.which("clinfo") is None:
        pytest.skip("clinfo is not installed")
    # PoCL derives its memory sizes from the machine's, which may change between two runs.
    env = {"POCL_MEMORY_LIMIT": 1}
    theirs = clinfo_devices(run_command("clinfo", "--raw", env=env).stdout)
    ours = {}
    for record in parse_records(query("--json", env=env)):
        values = ours.setdefault(record["device_index"], {"CL_DEVICE_NAME": record["device"]})
        values.update({name: value for name, value in record.items() if name.startswith("CL_")})

    assert len(ours) == len(theirs) > 0
    for index, values in ours.items():
        del values["CL_KERNEL_WORK_GROUP_SIZE"]  # about our kernel, which clinfo has not seen
        has_double = bool(theirs[index].get("CL_DEVICE_DOUBLE_FP_CONFIG"))
        assert values.pop("CL_DEVICE_DOUBLE_FP_CONFIG") == has_double
        assert len(values) >= 20
        assert {name: words(value) for name, value in values.items()} == {
            name: words(theirs[index][name]) for name in values
        }


def test_each_listed_index_selects_that_device(query):
    env = {"POCL_DEVICES": "pthread basic"}
    listing = query("--step", "platforms", "--device", "0", env=env)
    listed = re.findall(r"--device (\d+)  (.*) \((?:cpu|gpu|other)\)", listing)
    if len(listed) < 2:
        pytest.skip("needs two devices, such as PoCL can offer")
    for index, name in listed:
        (record,) = parse_records(query("--json", "--step", "compute", "--device", index, env=env))
        assert record["device"] == name.rstrip()


def test_a_platform_without_a_device_does_not_hide_the_others(query, no_driver):
    pocl = list(Path("/etc/OpenCL/vendors").glob("pocl*.icd"))
    if not pocl or not OCLGRIND_DRIVER.exists():
        pytest.skip("needs the system's PoCL and Oclgrind as two drivers")
    vendors = no_driver["OCL_ICD_VENDORS"]
    shutil.copy(pocl[0], vendors)
    (vendors / "oclgrind.icd").write_text(f"{OCLGRIND_DRIVER}\n")

    output = query(env={**no_driver, "POCL_DEVICES": "none"})

    assert re.search(r"platform Portable Computing Language\n +no device", output)
    assert "--device 0  Oclgrind" in output
    assert "0 failed, 0 skipped" in output
