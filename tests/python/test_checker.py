"""The student's commands, and the parts of the checker that no one exercise proves."""

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from opencl_course import paths
from opencl_course.checker import counts, report
from opencl_course.checker.folder import find_exercise
from opencl_course.checker.judge import judge
from opencl_course.checker.program import COUNT, Program, Workspace, build_drivers
from opencl_course.checker.source import loops_around, refuse_includes
from opencl_course.checker.verdict import Rejected
from opencl_course.exercise import Case, Input, Launch, Local, Scratch, Speedup
from opencl_course.files import decode

RIGHT = """
kernel void scale_add(int n, float a, global float* x, global float* y, global float* o) {
    const int i = get_global_id(0);
    if (i < n) o[i] = a * x[i] + y[i];
}"""


@pytest.fixture
def exercise():
    found = find_exercise("02")
    build_drivers([found])
    return found


@pytest.fixture
def course(tmp_path, exercise, monkeypatch):
    """A copy whose task a test may edit. It borrows the runner, so that it needs no build."""
    root = tmp_path / "my course"
    for part in ("common/python", "common/exercise", f"lessons/{exercise.name}"):
        shutil.copytree(paths.ROOT / part, root / part, ignore=shutil.ignore_patterns("drills"))
    shutil.copy(paths.ROOT / "course.py", root)
    (root / "build/bin").mkdir(parents=True)
    shutil.copy(paths.executable("exercise_runner"), root / "build/bin")
    monkeypatch.delenv("OPENCL_COURSE_BUILD", raising=False)
    task = root / "lessons" / exercise.name / "exercise/task.cl"
    shutil.copy(exercise.starter, task)
    return [sys.executable, str(root / "course.py")], task


def test_a_student_works_through_an_exercise(course, run_command, oclgrind, output_dir):
    command, task = course
    starter = task.read_text()

    def say(*words, code=0):
        done = run_command(*command, *words)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    assert "not started" in say("progress")
    assert [say("hint", "2")[:6] for _ in range(4)] == ["Hint 1", "Hint 2", "Hint 3", "Hint 3"]
    task.write_text(RIGHT.replace("+ y[i]", "- y[i]"))
    assert "Reread" in say("check", "2", code=1)
    assert (output_dir / "check/02_first_kernel.png").read_bytes().startswith(b"\x89PNG")
    assert "failed at values" in say("progress")
    task.write_text(RIGHT)
    assert "edited, not checked" in say("progress")
    record = json.loads(say("check", "2", "--json", "--seed", "7"))
    assert (record["status"], record["stage"], record["seed"]) == ("passed", "safety", 7)
    assert "1 of 1 passed" in say("progress")

    say("reset", "2")
    task.write_text("second attempt")
    say("reset", "2")
    assert task.read_text() == starter
    backups = sorted(task.parent.glob("task.backup-*"))
    assert [backup.read_text() for backup in backups] == [RIGHT, "second attempt"]

    history = output_dir / "progress/02_first_kernel.json"
    history.write_text('{"version": 1, "hin')
    assert "damaged" in run_command(*command, "progress").stderr
    assert next(history.parent.glob("*.damaged-1.json")).read_text() == '{"version": 1, "hin'


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_watch_checks_again_on_save(course):
    command, task = course
    task.write_text("kernel void first(")
    watch = [*command, "watch", "2", "--json"]
    with subprocess.Popen(watch, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert json.loads(child.stdout.readline())["stage"] == "compile"
            task.unlink()
            task.write_text('#include "other.cl"')
            assert json.loads(child.stdout.readline())["findings"][0]["cause"] == "include"
            child.send_signal(signal.SIGINT)
            assert child.wait(30) == 0
        finally:
            child.kill()


def test_bad_usage_and_no_device_are_not_verdicts(run_script, exercise, no_driver):
    for arguments in (["--file", "absent.cl"], ["--seed", "-1"], ["--device", "no such device"]):
        done = run_script("course.py", "check", "2", *arguments)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
    done = run_script("course.py", "check", "2", env=no_driver)
    assert (done.returncode, done.stdout) == (3, "")
    assert "No OpenCL driver" in done.stderr


def test_without_oclgrind_the_verdict_says_what_is_unchecked(exercise, tmp_path, monkeypatch):
    monkeypatch.setattr("opencl_course.checker.oclgrind.is_installed", lambda: False)
    (file := tmp_path / "task.cl").write_text(RIGHT)
    verdict = judge(exercise, file, 1)
    assert report.as_record(exercise, verdict)["unchecked"] == ["safety"]
    assert "Passed in part. NOT CHECKED: safety" in report.as_text(exercise, verdict, "", "")
    assert "not checked" in report.reason(verdict)


@pytest.mark.parametrize(("factor", "status"), [(1e-6, "passed"), (1e6, "failed")])
def test_a_speed_goal_is_a_ratio_to_its_baseline(exercise, tmp_path, factor, status):
    (file := tmp_path / "task.cl").write_text(RIGHT)
    vars(exercise)["spec"] = replace(
        exercise.spec,
        small_cases=None,
        goals=[Speedup(str(file), factor, "Faster.")],
        goal_case=lambda rng, cases=exercise.spec.cases: cases(rng)[-1],
    )
    verdict = judge(exercise, file, 1)
    assert (verdict.stage, verdict.status) == ("goal", status)


def test_every_kind_of_access_is_counted(exercise, tmp_path, oclgrind):
    source = """kernel void k(global const float* x, global int* out, local float* tile,
                              constant float* weights) {
        const int i = get_local_id(0);
        event_t copy = async_work_group_copy(tile, x, 8, 0);
        wait_group_events(1, &copy);
        float4 v = vload4(0, x) + ((global const float4*)x)[1] + vload3(0, x).xyzx;
        v += vload_half4(0, (global const half*)x) + vload4(0, weights) + tile[i];
        vstore2(convert_int2(v.xy), i, out);
        atomic_inc(out + 8);
    }"""
    x = Input(np.ones(8, np.float32))
    arguments = {"x": x, "out": Scratch(9, np.int32), "tile": Local(8), "weights": x}
    case = Case("counting", arguments, [Launch("k", [4], [4])])
    run = Program(Workspace(exercise, tmp_path, None, None), source).run([case], COUNT)
    assert run.results, run
    loads = 8 * 4 + 4 * (16 + 16 + 12 + 8 + 4)
    assert counts.count(run.ended.stdout) == {
        "global_load_bytes": loads,
        "constant_load_bytes": 4 * 16,
        "buffer_load_bytes": loads + 4 * 16,
        "global_store_bytes": 4 * 8,
        "local_load_bytes": 4 * 4,
        "local_store_bytes": 8 * 4,
        "global_atomics": 4,
        "local_atomics": 0,
        "barriers": 4,
    }


@pytest.mark.parametrize(
    "call", ["llvm.memcpy.p0i8.p1i8.i64", "_Z21async_work_group_copy", "printf"]
)
def test_what_cannot_be_counted_does_not_meet_a_goal(call):
    with pytest.raises(Rejected, match="cannot be counted"):
        counts.count(f"Instructions executed for kernel 'k':\n  8 - call {call}()\n")


@pytest.mark.parametrize(
    "line",
    [
        '#include "a.cl"',
        ' # /* */ include "a.cl"',
        '#/*\n*/include "a.cl"',
        '#inc\\\nlude "a.cl"',
        '%:include "a.cl"',
        '??=import "a.cl"',
        'constant char s[] = "/*";\n#include "a.cl"\n// */',
    ],
)
def test_no_spelling_of_include_passes(line):
    with pytest.raises(Rejected, match="one file"):
        refuse_includes(line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_any_editor_may_save_the_task(encoding):
    assert decode("// é€\r\nint a;\rint b;\n".encode(encoding)) == "// é€\nint a;\nint b;\n"


def test_any_bytes_may_stand_in_a_comment():
    assert decode(b"") == ""
    assert decode(b"\xef\xbb\xbf// \x81\xe9\nint a;") == "// \x81é\nint a;"


def test_every_loop_around_a_line_is_a_suspect():
    source = """for (int i = 0; i < 4; ++i) { done(); }
        for (int first = 0; first < k; first += 0)
        {   // while (1) {
            if (first) { skip(); }
            for (int i = 0; i < 4; ++i)
                sum += i;
        }
        after();"""
    assert [loops_around(source, line) for line in (1, 6, 8)] == [(1,), (2, 5), ()]
