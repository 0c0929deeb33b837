"""Makefile_win.mak, under GNU make. Nothing here runs nmake itself."""

import re
import shutil
import sys

import pytest
from opencl_course import paths
from opencl_course.runner import parse_records

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs GNU make")


def targets(makefile):
    text = (paths.ROOT / makefile).read_text(encoding="utf-8")
    return set(" ".join(re.findall(r"^([a-z][a-z -]*):(?!=)", text, re.MULTILINE)).split())


@pytest.fixture
def nmake(run_command, monkeypatch):
    for inherited in ("MAKEFLAGS", "ARGS"):  # from `make test ARGS=...`
        monkeypatch.delenv(inherited, raising=False)
    return lambda *words: run_command(
        "make", "-s", "-f", "Makefile_win.mak", f"PYTHON={sys.executable}", *words, cwd=paths.ROOT
    )


def test_it_has_every_target_and_each_does_something(nmake):
    wanted = targets("Makefile") | targets("common/lesson.mk")
    assert {"demo", "hint"} <= wanted
    assert targets("Makefile_win.mak") >= wanted
    for target in wanted:
        done = nmake("--dry-run", target, "LESSON=9")
        assert done.returncode == 0 and done.stdout, target
        for script in re.findall(r"[\w/]+\.(?:py|cmake)\b", done.stdout):
            assert script.startswith("build/") or (paths.ROOT / script).is_file()


def test_it_keeps_to_the_shared_syntax():
    shared = r"|#.*|[A-Z]+ = .*|[a-z ]+:( always)?|\t@(cmake|ctest|cpack|\$\([A-Z]+\)) [^;&|<>']*"
    for line in (paths.ROOT / "Makefile_win.mak").read_text(encoding="utf-8").splitlines():
        assert re.fullmatch(shared, line), line
        assert "$" not in re.sub(r"\$\([A-Z]+\)|\$@", "", line), line


def test_it_builds_and_runs_a_lesson_by_number(nmake):
    assert nmake("LESSON=2").returncode == 0
    for device in ("", "0"):
        done = nmake("run", "LESSON=2", f"DEVICE={device}", "ARGS=--json --size 100")
        assert {record["status"] for record in parse_records(done.stdout)} == {"passed"}
    assert "No device matches" in nmake("run", "LESSON=2", "DEVICE=abacus").stderr
    assert "The lessons are" in nmake("run").stderr
