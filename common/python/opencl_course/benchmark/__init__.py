"""benchmark.py: measure, save, plot. In a notebook, start from `load` and `benchmark.plots`."""

from opencl_course.benchmark.results import Results, load

__all__ = ["Results", "load"]
