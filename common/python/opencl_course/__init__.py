"""The Python side of the OpenCL course: verification, exercises and benchmarks."""
