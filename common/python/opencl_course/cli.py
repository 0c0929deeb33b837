"""The commands of course.py: each module in `commands/` is one.

A command has a docstring, `add_arguments(parser)` and `run(args)`. It imports NumPy and
Matplotlib only inside `run`, so that `doctor` and `--help` work without them.
"""

import argparse
import importlib
import io
import pkgutil
import sys

from opencl_course import commands


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="course.py", description="The OpenCL course.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        summary = (module.__doc__ or "").splitlines()[0]
        subparser = subparsers.add_parser(found.name, help=summary, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console may lack a quoted line's letters
    return int(args.run(args))
