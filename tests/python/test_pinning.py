"""The benchmark pins threads only where that is safe, and lets them go again."""

import os
import threading

import pytest
from opencl_course.benchmark import pinning


@pytest.mark.parametrize(
    ("cores", "variables", "expected"),
    [
        ([0, 1, 2, 3], {}, "1"),
        ([0, 1, 2, 3], {"POCL_AFFINITY": "0"}, "0"),
        ([0, 1, 2, 3], {"POCL_DEVICES": "pthread pthread"}, None),
        ([2, 3], {}, None),  # a batch job's share, which PoCL's threads would leave
        ([], {}, None),
    ],
)
def test_pocl_is_pinned_only_on_a_whole_machine(monkeypatch, cores, variables, expected):
    monkeypatch.setattr(pinning, "own_cores", lambda: cores)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", dict(variables))
        pinning.pin_pocl()
        assert os.environ.get("POCL_AFFINITY") == expected


def test_threads_get_cores_of_their_own_and_all_of_them_back():
    cores = pinning.own_cores()
    if len(cores) < 2:
        pytest.skip("needs Linux and two cores")
    done = threading.Event()
    worker = threading.Thread(target=done.wait)
    worker.start()
    threads = (os.getpid(), worker.native_id)
    try:
        with pinning.pinned_threads():
            main, other = map(os.sched_getaffinity, threads)
        after = [sorted(os.sched_getaffinity(thread)) for thread in threads]
    finally:
        done.set()
    assert len(main) == len(other) == 1 and main != other
    assert after == [cores, cores]
