"""Judge your answer again whenever you save it."""

import argparse
import sys
import time
from pathlib import Path

from opencl_course import paths
from opencl_course.commands import check
from opencl_course.errors import EXIT_OK

_POLL_SECONDS = 0.2

add_arguments = check.add_arguments


def _contents(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:
        return None  # many editors save by removing the file and writing a new one


def _wait_for_change(file: Path, judged: bytes | None) -> bytes:
    """Returns once new contents have stood still for a moment, so a save is judged whole."""
    previous = judged
    while True:
        time.sleep(_POLL_SECONDS)
        current = _contents(file)
        if current is not None and current != judged and current == previous:
            return current
        previous = current


def run(args: argparse.Namespace) -> int:
    from opencl_course.checker.folder import find_exercise

    file = args.file or find_exercise(args.lesson).task
    judged = _contents(file)
    try:
        while True:
            check.run(args)
            print(f"\nWatching {paths.shown(file)}. Ctrl-C stops.\n", file=sys.stderr, flush=True)
            judged = _wait_for_change(file, judged)
    except KeyboardInterrupt:
        return EXIT_OK
