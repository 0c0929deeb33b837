"""Which OpenCL loader the lessons use, and whether others are about."""

import os
import re
import sys
from pathlib import Path

from opencl_course import paths
from opencl_course.doctor import Finding, ask_probe
from opencl_course.errors import EXIT_OPENCL

_NAMES = {"win32": "OpenCL.dll", "darwin": "/System/Library/Frameworks/OpenCL.framework/OpenCL"}
_LINUX_NAME = "libOpenCL.so.1"
_USUAL = ("usr/lib/*-linux-*", "usr/lib64", "usr/local/lib", "usr/local/cuda/lib64", "opt/rocm/lib")


def _in_folders(folders: list[str]) -> list[Path]:
    files = [Path(folder) / _LINUX_NAME for folder in folders if folder]
    return [file.resolve() for file in files if file.exists()]


def _preferred_folders() -> list[str]:
    """In the order in which a lesson's executable searches them, ahead of the system's."""
    folders = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    cache = paths.build_dir() / "CMakeCache.txt"
    text = cache.read_text(encoding="utf-8", errors="replace") if cache.is_file() else ""
    if linked := re.search(r"^OpenCL_LIBRARY:\w+=(.+)/[^/\n]+$", text, re.MULTILINE):
        folders.append(linked[1])
    if conda := os.environ.get("CONDA_PREFIX"):
        folders.append(f"{conda}/lib")
    return folders


def examine() -> tuple[str | None, list[Finding]]:
    preferred = _in_folders(_preferred_folders())
    loaded = ask_probe("load", str(next(iter(preferred), _NAMES.get(sys.platform, _LINUX_NAME))))
    if "error" in loaded:
        fix = "Run `make setup`. On Debian and Ubuntu the package is ocl-icd-opencl-dev."
        return None, [Finding(f"No loader can be loaded: {loaded['error']}", fix, EXIT_OPENCL)]

    findings = [Finding(loaded["file"])]
    usual = [str(at) for pattern in _USUAL for at in Path("/").glob(pattern)]
    for other in sorted({*preferred, *_in_folders(usual)} - {Path(loaded["file"]).resolve()}):
        if "error" not in ask_probe("load", str(other)):  # such as the 32-bit one
            fix = (
                "None is needed unless a device is missing below. Loaders may see different\n"
                f"drivers: try the other with LD_LIBRARY_PATH={other.parent}"
            )
            findings.append(Finding(f"There is another loader: {other}", fix))
    return loaded["file"], findings
