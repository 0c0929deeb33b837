"""Build, run and verify the core lessons, filter some pictures and plot the speed-up."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="D", help="an index, cpu, gpu, or part of a name")
    parser.add_argument("--output", type=Path, metavar="DIR", help="default: output/demo")


def run(args: argparse.Namespace) -> int:
    from opencl_course.demo import run_demo

    return run_demo(args.device, args.output)
