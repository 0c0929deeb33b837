"""Reads the benchmark's JSON files strictly, so that damage is found on loading and not later."""

import json
import math
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from opencl_course import paths
from opencl_course.errors import CourseError

NUMBER = (int, float)

# A form is a type, a tuple of types, a set of allowed strings, [the form of each element], or
# {field: form}, where a field that ends in "?" may be absent.
Form = Any


T = TypeVar("T")


class DamagedFileError(CourseError):
    def __init__(self, path: Path, why: object) -> None:
        super().__init__(f"{paths.shown(path)} is damaged: {why}.")


def check(value: Any, form: Form, place: str) -> None:
    """Raise a ValueError that names the first place where `value` departs from `form`."""
    if isinstance(form, Mapping):
        check(value, dict, place)
        for field, inner in form.items():
            name = field.rstrip("?")
            if name in value:
                check(value[name], inner, f"{place}.{name}".lstrip("."))
            elif name == field:
                raise ValueError(f'{place or "it"} has no "{name}"')
    elif isinstance(form, list):
        check(value, list, place)
        for index, element in enumerate(value):
            check(element, form[0], f"{place}[{index}]")
    elif not (value in list(form) if isinstance(form, set) else isinstance(value, form)):
        raise ValueError(f"{place or 'its content'} cannot be {json.dumps(value)[:40]}")


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return value


def read_versioned(path: Path, version: int, form: Form) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        content: dict[str, Any] = json.loads(text, parse_constant=_finite, parse_float=_finite)
        check(content, {"version": int}, "")
        if content["version"] > version:
            raise CourseError(
                f"{paths.shown(path)} has version {content['version']}, and this course reads "
                f"version {version}. Update the course, or move that file away."
            )
        check(content, form, "")
    except OSError as error:
        raise CourseError(f"Cannot read {paths.shown(path)}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise DamagedFileError(path, error) from error
    return content


def encode(content: Mapping[str, Any]) -> str:
    """Strict JSON with one list element a line: compact, yet readable in a diff."""

    def line(value: Any) -> str:
        return json.dumps(value, allow_nan=False, separators=(",", ":"))

    def block(value: Any) -> str:
        if not isinstance(value, list) or not value:
            return line(value)
        return "[\n" + ",\n".join(map(line, value)) + "\n]"

    fields = (f"{line(name)}: {block(value)}" for name, value in content.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def set_aside(path: Path, word: str) -> Path:
    """Rename benchmark.json to the first free benchmark.WORD-N.json."""
    number = 1
    while (target := path.with_name(f"{path.stem}.{word}-{number}{path.suffix}")).exists():
        number += 1
    try:
        return path.rename(target)
    except OSError as error:
        raise CourseError(f"Cannot rename {paths.shown(path)}: {error.strerror}.") from error


def read_or_set_aside(path: Path, read: Callable[[Path], T]) -> T | None:
    """For a file that is about to be rewritten. A newer one is an error, and stays as it is."""
    try:
        return read(path) if path.exists() else None
    except DamagedFileError as error:
        print(f"{error} It is kept as {set_aside(path, 'damaged').name}.", file=sys.stderr)
        return None
