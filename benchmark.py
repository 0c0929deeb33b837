#!/usr/bin/env python3
"""Measures the lessons, saves the results and plots them. See docs/benchmark.md."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "common" / "python"))

from opencl_course.bootstrap import launch

if __name__ == "__main__":
    sys.exit(launch("opencl_course.benchmark.cli"))
