"""The examinations of `course.py doctor`. They use the standard library alone."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opencl_course.runner import describe_exit

PROBE_SECONDS = 120


@dataclass(frozen=True)
class Finding:
    text: str
    fix: str = ""
    exit_code: int = 0  # with a fix but no exit code, the course runs all the same

    @property
    def label(self) -> str:
        if self.exit_code:
            return "PROBLEM"
        return "note" if self.fix else "ok"


def ask_probe(*arguments: str) -> dict[str, Any]:
    """probe.py's answer, or {"error": ...}. A driver may crash or hang, hence the child process."""
    command = [sys.executable, "-I", str(Path(__file__).with_name("probe.py")), *arguments]
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=PROBE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return {"error": f"no answer in {PROBE_SECONDS} s"}
    if done.returncode != 0 or not done.stdout.strip():
        return {"error": f"{describe_exit(done.returncode)}\n{done.stderr[-600:]}".strip()}
    return dict(json.loads(done.stdout.splitlines()[-1]))  # a driver may print lines of its own
