"""Build the chapters and docs into a site that needs no network.

A broken link or a stale listing is reported, and makes the exit code 1.
"""

import argparse
import sys
from pathlib import Path

from opencl_course import paths
from opencl_course.errors import EXIT_OK, EXIT_WRONG, CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="DIR", help="default: output/book")


def run(args: argparse.Namespace) -> int:
    try:
        from opencl_course.book import site
    except ModuleNotFoundError as error:
        raise CourseError(f"This Python has no {error.name}. `make book` installs it.") from error

    folder = (args.output or paths.output_dir() / "book").resolve()
    print("Building the book ...", flush=True)
    faults = site.build(folder)
    for fault in faults:
        print(fault, file=sys.stderr)
    verdict = "The book has the faults above." if faults else "The book is ready."
    print(f"{verdict} Open {paths.shown(folder / 'index.html')} in a browser.")
    return EXIT_WRONG if faults else EXIT_OK
