"""Peers and tuning against the real executables, and the verdicts on targets."""

import importlib.util
import shutil
from contextlib import closing
from dataclasses import replace
from itertools import chain, repeat

import numpy as np
import pytest
from opencl_course import paths
from opencl_course.benchmark import tune, tuning_file
from opencl_course.benchmark.declaration import declaration_of
from opencl_course.benchmark.machine import all_devices
from opencl_course.benchmark.peers.calls import Inputs, PeerCall, check_then_time
from opencl_course.benchmark.peers.comparisons import pooled, verdict
from opencl_course.benchmark.peers.judges import PictureJudge, ProductJudge
from opencl_course.benchmark.peers.libraries import Libraries
from opencl_course.benchmark.points import Timing
from opencl_course.lessons import all_lessons
from opencl_course.runner import list_steps, run_lesson

TIMING = Timing(repeat=3, enough_ms=10_000, timeout=120)
CPU = {"device": "a CPU", "device_type": "cpu", "platform": "PoCL", "compute_units": 1}


def dumped(lesson, step, flags, folder):
    run = run_lesson(lesson, [*flags, "--step", step, "--repeat", "1", "--dump", str(folder)])
    return run.records[0], Inputs(folder / step, flags, CPU)


def measure(peer, task, module):
    if importlib.util.find_spec(module) is None:
        pytest.skip(f"{module} is not installed")
    with closing(Libraries()) as libraries:
        return libraries.measure(peer, task.folder, task.flags, CPU, TIMING)


def test_a_peers_error_is_measured_as_ours_is(built_lesson, tmp_path):
    # Large enough for both judges to compare only some of the rows.
    record, task = dumped(built_lesson("11"), "best", ["--size", "1101"], tmp_path)
    judge = ProductJudge(task.array("a"), task.array("b"))
    rows = task.array("c")[judge.rows]
    assert len(rows) < 1101
    assert judge.check(rows, True)["error"] == pytest.approx(record["error"], rel=1e-6)
    assert "reason" in judge.check(rows, False)
    assert "reason" in judge.check(rows.astype(np.float16), True)


def test_the_judge_of_halves_allows_their_rounding_and_no_more():
    a, b = np.random.default_rng(1).uniform(-1, 1, (2, 200, 200)).astype(np.float32)
    narrow_a, narrow_b = (x.astype(np.float16).astype(np.float32) for x in (a, b))
    judge = ProductJudge(a, b, half=True)
    assert "error" in judge.check((narrow_a @ narrow_b).astype(np.float16), True)
    assert "reason" in judge.check(narrow_a[:, 1:] @ narrow_b[1:], True)


def test_blas_runs_on_our_inputs_free_of_overrides(built_lesson, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Nehalem")
    _, task = dumped(built_lesson("09"), "float", ["--size", "33x17x65"], tmp_path)
    outcome = measure("openblas", task, "threadpoolctl")
    assert (outcome["status"], len(outcome["samples_ms"])) == ("passed", 3)
    assert 0 < outcome["error"] < 1e-6
    assert "OPENBLAS_CORETYPE" in outcome["dropped_variables"]
    assert "1 threads" in outcome["version"] and "Nehalem" not in outcome["version"]
    assert measure("cublas", task, "numpy")["status"] == "skipped"


@pytest.mark.parametrize("border", ["valid", "clamp", "zero"])
def test_opencv_computes_what_we_do(built_lesson, tmp_path, border):
    flags = ["--size", "41x23", "--filter", "dense:4x3", "--border", border]
    _, task = dumped(built_lesson("03"), "loops", flags, tmp_path)
    assert "reason" in PictureJudge(task).check(task.array("input"))
    assert measure("opencv", task, "cv2")["status"] == "passed"


def test_a_peer_that_goes_wrong_late_gets_no_time():
    checks = iter([{}, {"reason": "wrong"}])
    outcome = check_then_time(PeerCall("", "", list, lambda: 1.0, lambda: next(checks)), TIMING)
    assert outcome["status"] == "failed" and "ms" not in outcome


def test_a_peer_is_not_timed_while_it_warms_up():
    times = chain([9.0, 9.0], repeat(1.0))  # the first is the run that is checked
    call = PeerCall("", "", list, lambda: next(times), dict)
    assert check_then_time(call, replace(TIMING, warm_up_ms=50))["samples_ms"] == [1, 1, 1]


def test_verdicts():
    ours = {"status": "passed", "ms": 1, "error": 2e-7}
    theirs = {"status": "passed", "ms": 2, "error": 1e-7}
    assert verdict({"target": 2}, ours, theirs) == "met"
    assert verdict({"target": 2.01}, ours, theirs) == "missed"
    assert verdict({"target": 2, "error_target": 1}, ours, theirs) == "missed"
    assert verdict({}, ours, theirs) == "no target"
    assert verdict({"target": 1}, ours, {"status": "skipped"}) == "not judged"


def test_rounds_are_pooled_and_one_failure_spoils_them():
    rounds = [{"status": "passed", "samples_ms": [ms, 9], "part_ms": ms} for ms in (1, 2, 3)]
    assert pooled(rounds)["ms"] == 6
    assert pooled(rounds, "part_ms")["ms"] == 2
    assert pooled(rounds, "absent_ms")["status"] == "failed"
    assert "ms" not in pooled([{"status": "failed", "reason": "wrong"}, *rounds])


def test_an_executable_uses_the_winner_that_python_saves(built_lesson):
    lesson = built_lesson("11")
    [step] = [step for step in list_steps(lesson) if step["step"] == "cpu_packed"]
    device = next(each for each in all_devices([lesson]) if each["device_type"] == "cpu")
    tuning_file.save_winner(
        {"lesson": lesson.name, "size": "64x64x64", "variant": "", **device}
        | {"step": step["step"], "local": [], "parameters": {"ROWS": 4}}
        | {"kernel_crc32": tuning_file.kernel_crc32(step)}
    )
    run = run_lesson(lesson, ["--step", "best", "--size", "65", "--device", "cpu"])
    assert run.records[0]["status"] == "passed"
    assert run.records[0]["choice"]["parameters"]["ROWS"] == 4, run.stderr
    start = tune._chosen_point(run.records[0], {"cpu_packed": step})  # as --tune reads it
    assert (start.step, dict(start.settings)["ROWS"]) == ("cpu_packed", 4)


def test_an_edit_to_an_included_file_ends_the_tuning(built_lesson, monkeypatch, tmp_path):
    lesson = built_lesson("13")
    flags = ["--step", "best", "--size", "64x40", "--filter", "dense:3", "--device", "cpu"]
    [record] = run_lesson(lesson, flags).records
    [step] = [step for step in list_steps(lesson) if step["step"] == "wide_loads"]
    tuning_file.save_winner(
        {name: record[name] for name in ("lesson", "device", "driver", "size", "variant")}
        | {"step": step["step"], "local": [], "parameters": {}}
        | tuning_file.checksums(step)
    )
    shutil.copytree(paths.ROOT / "kernels", tmp_path / "moved/kernels")
    shutil.copytree(paths.ROOT / "data", tmp_path / "moved/data")
    monkeypatch.setenv("OPENCL_COURSE_ROOT", str(tmp_path / "moved"))
    assert run_lesson(lesson, flags).records[0]["chosen"].startswith("wide_loads")

    with (tmp_path / "moved/kernels/convolution/words.cl").open("a") as included:
        included.write("#define EDITED\n")
    run = run_lesson(lesson, flags)
    assert run.records[0]["chosen"] == record["chosen"]
    assert "wide_loads.cl includes has changed" in run.stderr


def test_declarations_name_real_steps(built_lesson):
    for lesson in all_lessons():
        for kind in ("cpu", "gpu"):
            declared = declaration_of(lesson, kind, quick=False)
            for peer in declared.peers:
                steps = list_steps(built_lesson(peer.get("lesson", lesson.name)))
                assert peer["step"] in {step["step"] for step in steps}
            named = {each["step"] for each in declared.comparisons}
            named |= {declared.tune["step"], *declared.tune["among"]} if declared.tune else set()
            if named:
                assert named <= {step["step"] for step in list_steps(built_lesson(lesson.name))}
