"""A copy of the Python tools in a course of fake lessons."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from opencl_course import paths

ALL = ["slow", "middle", "fast A=1 B=1", "picker"]
SWEEP = {"x": [1, 2], "y": [1, 2], "items": [16]}
STEPS = ["slow", "middle", "fast", "picker"]


class FakeCourse:
    def __init__(self, root):
        if os.name == "nt":
            pytest.skip("a script cannot stand in for an .exe")
        self.root = root
        self.output = root / "output" / "benchmark"
        self.saved = self.output / "benchmark.json"
        self.env = {n: v for n, v in os.environ.items() if not n.startswith("OPENCL_COURSE_")}
        shutil.copytree(paths.ROOT / "common" / "python", root / "common" / "python")
        for script in ("benchmark.py", "course.py"):
            shutil.copy(paths.ROOT / script, root)
        self.write("kernels/slow.cl", "// slow")
        self.write("kernels/fast.cl", "// fast")
        self.behave({})
        self.add_lesson("01_one", {"size": 100, "sweep": False})

    def write(self, relative, text):
        path = self.root / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def add_lesson(self, name, benchmark=None):
        manifest = {"version": 1, "title": name}
        manifest |= {} if benchmark is None else {"benchmark": benchmark}
        self.write(f"lessons/{name}/lesson.json", json.dumps(manifest))
        source = Path(__file__).with_name("fake_lesson.py").read_text()
        self.write(f"build/bin/{name}", f"#!/usr/bin/env -S '{sys.executable}' -S\n{source}").chmod(
            0o755
        )

    def behave(self, behaviour):
        self.write("behaviour.json", json.dumps(behaviour))

    def start(self, *arguments, script="benchmark.py"):
        self.write("ran.txt", "")
        return subprocess.Popen(
            [sys.executable, self.root / script, *map(str, arguments)],
            cwd=self.root,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, *arguments, expect=0, script="benchmark.py"):
        process = self.start(*arguments, script=script)
        said = process.communicate(timeout=120)[0]
        assert process.returncode == expect and "Traceback" not in said, said
        return said

    def measure(self, *arguments, expect=0):
        return self.run("--no-plots", *arguments, expect=expect)

    def _log(self):
        return [line.split(" ", 1) for line in (self.root / "ran.txt").read_text().splitlines()]

    def ran(self):
        """The points that the last command ran."""
        return [point for _, point in self._log()]

    def processes(self):
        return list(dict.fromkeys(int(pid) for pid, _ in self._log()))

    def content(self):
        return json.loads(self.saved.read_text(), parse_constant=pytest.fail)

    def records(self, series="steps"):
        return [record for record in self.content()["records"] if record["series"] == series]

    def statuses(self, series="steps"):
        return [record["status"] for record in self.records(series)]
