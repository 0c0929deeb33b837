"""Writing files so that a crash or a full disk leaves the old one whole."""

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
