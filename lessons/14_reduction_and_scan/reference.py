"""What every step of this lesson must compute, in NumPy."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from opencl_course.reference import Case, Expectation, Outcome

ROUNDOFF = 2.0**-24

# One element, less than a vector, a block less and plus one, whole blocks, and a prime.
LENGTHS = [1, 3, 1023, 4097, 32768, 100003]


def expect_sum(n: int, outcome: Outcome) -> Iterator[Expectation]:
    x = outcome.arrays["x"].astype(np.float64)
    tolerance = 4 * ROUNDOFF * np.sqrt(outcome.record["depth"] * np.sum(x * x))
    yield Expectation("a lost element would show", tolerance < np.abs(x).min() / 2, True)
    yield Expectation("the sum", outcome.arrays["output"], [x.sum()], tolerance)


def expect_read(n: int, outcome: Outcome) -> Iterator[Expectation]:
    checksum = outcome.arrays["checksums"].sum(dtype=np.uint32)
    bits = outcome.arrays["x"].view(np.uint32)
    yield Expectation("the checksum", checksum, bits.sum(dtype=np.uint32))


def expect_pi(n: int, outcome: Outcome) -> Iterator[Expectation]:
    middles = (np.arange(n) + 0.5) / n
    areas = 4 / (1 + middles**2) / n
    fraction = (outcome.record["depth"] + 13) * ROUNDOFF
    block_size = outcome.record["local"][0] * outcome.record["parameters"]["PER_ITEM"]
    blocks = np.add.reduceat(areas, np.arange(0, n, block_size))
    yield Expectation("the groups' areas", outcome.arrays["partial"], blocks, fraction * blocks)
    yield Expectation("pi", outcome.arrays["output"], [areas.sum()], fraction * areas.sum())


def expect_scan(n: int, outcome: Outcome) -> Iterator[Expectation]:
    x = outcome.arrays["x"]
    yield Expectation("the sums", outcome.arrays["output"], np.cumsum(x, dtype=np.uint32) - x)


def expect_compact(n: int, outcome: Outcome) -> Iterator[Expectation]:
    x = outcome.arrays["x"]
    positive = x[x > 0]
    yield Expectation("the count", outcome.arrays["count"], [positive.size])
    yield Expectation("the kept elements", outcome.arrays["kept"][: positive.size], positive)


def expect(n: int, outcome: Outcome) -> Iterator[Expectation]:
    if "x" in outcome.arrays:
        yield Expectation("the length of x", outcome.arrays["x"].size, n)
    others = {"read": expect_read, "pi": expect_pi, "scan": expect_scan, "compact": expect_compact}
    yield from others.get(outcome.step, expect_sum)(n, outcome)


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    for n in LENGTHS:
        yield Case(f"{n} elements", ["--size", str(n)], partial(expect, n))
    # An odd tree, and blocks so small that the scan needs four levels.
    yield Case("groups of 3", ["--size", "5003", "--local", "3"], partial(expect, 5003))
