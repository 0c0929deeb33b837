"""benchmark.py --tune."""

import json
from types import SimpleNamespace

import pytest
from fake_course import FakeCourse
from opencl_course.benchmark import tune


@pytest.fixture
def course(tmp_path):
    return FakeCourse(tmp_path / "a course")


def test_tuning_saves_the_fastest_right_setting(course):
    how = {"step": "picker", "among": ["fast"], "problems": [{"size": 100}]}
    course.add_lesson("01_one", {"tune": how})
    # The winner differs from the default in both values, and a faster one is wrong.
    course.behave({"fast A=3 B=2": 1.0, "fast A=2 B=1": "failed", "fast A=1 B=3": "crash"})
    tuning = course.write("output/tuning.json", "{ half a file")
    assert "2.00x the default" in course.run("--tune", expect=1)
    [winner] = json.loads(tuning.read_text())["winners"]
    assert (winner["parameters"], winner["driver"]) == ({"A": 3, "B": 2}, "1")
    assert tuning.with_name("tuning.damaged-1.json").read_text() == "{ half a file"

    course.behave({"driver": "2", "fast A=2 B=1": 1.99})  # within the noise of the default
    course.run("--tune")
    winners = json.loads(tuning.read_text())["winners"]
    assert winners[0] == winner and winners[1]["parameters"] == {"A": 1, "B": 1}


@pytest.mark.parametrize(("deadline", "rounds"), [(0, 1), (19, 1), (25, 2), (1000, 3)])
def test_the_race_after_tuning_keeps_to_the_budget(monkeypatch, deadline, rounds):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(tune, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def run(_flags, points):
        clock.now += 10
        return [(point, {"status": "passed", "ms": 2.0}) for point in points]

    assert tune._retime_finalists(SimpleNamespace(run=run), [], ["one"], deadline) == {"one": 2.0}
    assert clock.now == 10 * rounds
