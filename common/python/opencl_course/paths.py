"""Where the course's files are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def build_dir() -> Path:
    return Path(os.environ.get("OPENCL_COURSE_BUILD") or ROOT / "build").resolve()


def executable(name: str) -> Path:
    return build_dir() / "bin" / (name + (".exe" if os.name == "nt" else ""))


def output_dir() -> Path:
    """Where pictures and results go unless a flag says otherwise."""
    return Path(os.environ.get("OPENCL_COURSE_OUTPUT") or ROOT / "output").resolve()


def shown(path: Path) -> str:
    """A path as short as the current folder allows."""
    try:
        return str(path.resolve().relative_to(Path.cwd()))
    except ValueError:
        return str(path)
