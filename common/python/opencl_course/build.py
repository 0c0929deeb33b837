"""Brings executables up to date before they are run."""

import shutil
import subprocess
import sys
from collections.abc import Sequence

from opencl_course import paths
from opencl_course.errors import CourseError


def ensure_built(targets: Sequence[str]) -> None:
    """Build the CMake targets. Only a first build or a failure prints anything."""
    missing = [name for name in targets if not paths.executable(name).exists()]
    if paths.INSTALLED:
        if missing:
            raise CourseError(f"{paths.executable(missing[0])} is missing. Install it again.")
        return
    if not missing and not (paths.build_dir() / "CMakeCache.txt").exists():
        return  # the executables were built elsewhere
    if shutil.which("cmake") is None:
        raise CourseError(f"CMake is missing. Run `make setup` in {paths.ROOT}.")
    if missing:
        print(f"Building {', '.join(missing)} ...", file=sys.stderr, flush=True)
    script = paths.ROOT / "common" / "cmake" / "build.cmake"
    result = subprocess.run(
        ["cmake", f"-DTARGETS={';'.join(targets)}", f"-DBUILD={paths.build_dir()}", "-P", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        encoding="utf-8",
        check=False,
    )
    if result.returncode != 0:
        raise CourseError(result.stdout.rstrip())
