"""For authors: refresh the listings and tables in the chapters and docs."""

import argparse
from pathlib import Path

from opencl_course import docs, paths
from opencl_course.errors import EXIT_OK, EXIT_WRONG
from opencl_course.files import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="default: all")
    parser.add_argument("--check", action="store_true", help="change nothing; fail if stale")


def run(args: argparse.Namespace) -> int:
    stale = False
    for page in args.pages or docs.pages():
        text = docs.refreshed(page)
        if text == page.read_text(encoding="utf-8"):
            continue
        stale = True
        if not args.check:
            write_atomically(page, text)
        print(f"{paths.shown(page)}: {'out of date' if args.check else 'refreshed'}")
    return EXIT_WRONG if stale and args.check else EXIT_OK
