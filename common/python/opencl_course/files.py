"""Writing files so that a crash or a full disk leaves the old one whole."""

import itertools
import os
import uuid
from pathlib import Path

from opencl_course.errors import CourseError


def write_atomically(path: Path, data: str | bytes) -> None:
    target = path.resolve()
    temporary = target.with_name(f"{target.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as stream:
                stream.write(data.encode() if isinstance(data, str) else data)
                stream.flush()
                os.fsync(stream.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise CourseError(f"Cannot write {path}: {error.strerror}.") from error


def unused_name(path: Path, label: str) -> Path:
    """task.cl becomes task.LABEL-1.cl, or the first such name that is free."""
    names = (path.with_name(f"{path.stem}.{label}-{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())
