"""What every step of this lesson must compute, in NumPy."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from opencl_course.reference import Case, Expectation, Outcome

# One element, a work-group less one, exactly one, one more, and a large prime.
SIZES = [1, 63, 64, 65, 100_003]


def expect_sum(size: int, outcome: Outcome) -> Iterator[Expectation]:
    a, b = outcome.arrays["a"], outcome.arrays["b"]
    yield Expectation("the length", len(a), size)
    # OpenCL and NumPy both round a float32 sum correctly, so no tolerance is needed.
    yield Expectation("c", outcome.arrays["output"], a + b)


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    for size in SIZES:
        yield Case(f"n={size}", ["--size", str(size)], partial(expect_sum, size))
