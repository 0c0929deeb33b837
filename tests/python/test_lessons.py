"""Every lesson computes the right values, and computes them by the rules.

A step that skips proves nothing, so on the two devices that everybody has, it may skip only if
its lesson.json says so: "may_skip": {"pocl": ["step"], "oclgrind": ["step"]}.
"""

from opencl_course.runner import list_devices, list_steps, run_lesson
from opencl_course.verification import verify_lesson


def may_skip(lesson, device):
    return set(lesson.manifest.get("may_skip", {}).get(device, []))


def runs_on_pocl(lesson):
    return all(each["platform"] == "Portable Computing Language" for each in list_devices(lesson))


def test_matches_its_reference(each_lesson):
    reports = verify_lesson(each_lesson, seed=1)  # raises if there is no device

    assert not {report.step: report.failures for report in reports if report.failures}
    assert any(report.status == "passed" for report in reports), "no step ran"
    if not each_lesson.needs_device or runs_on_pocl(each_lesson):
        allowed = may_skip(each_lesson, "pocl")
        skipped = {r.step: r.skips[:1] for r in reports if r.status == "skipped"}
        assert skipped.keys() <= allowed, f'not under "may_skip" in lesson.json: {skipped}'


def test_oclgrind_finds_nothing(each_lesson, oclgrind):
    passed = set()
    for arguments in each_lesson.manifest["small"]:
        run = run_lesson(each_lesson, ["--repeat", "1", *arguments], prefix=oclgrind)
        assert not run.stderr, run.stderr[:3000]  # Oclgrind's exit code says nothing
        assert run.exit_code == 0, run.records
        passed |= {record["step"] for record in run.records if record["status"] == "passed"}

    assert passed, "no step ran"
    with_kernel = {step["step"] for step in list_steps(each_lesson) if "kernel" in step}
    unchecked = with_kernel - passed - may_skip(each_lesson, "oclgrind")
    assert not unchecked, f'neither run by "small" nor under "may_skip": {sorted(unchecked)}'


def test_manifest_names_real_steps(each_lesson):
    steps = {step["step"] for step in list_steps(each_lesson)}
    assert each_lesson.manifest.get("may_skip", {}).keys() <= {"pocl", "oclgrind", "wine"}
    assert all(may_skip(each_lesson, device) <= steps for device in ("pocl", "oclgrind", "wine"))
