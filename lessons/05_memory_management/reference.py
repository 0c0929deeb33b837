"""What every step of this lesson must compute, in NumPy. Every result is exact."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from opencl_course.reference import Array, Case, Expectation, Outcome

# (elements, different byte values): one element, a work-group less one, one more, a large prime.
SIZES = [(1, 256), (255, 256), (257, 1), (100_003, 256), (40_002, 3)]


def transform(x: Array) -> Array:
    return np.float32(2) * x + np.float32(1)


def relative_to_first(x: Array, group_size: int, gains: Array) -> Array:
    group = np.arange(len(x)) // group_size
    return np.asarray((x - x[group * group_size]) * gains[group % 4])


def reverse_blocks(x: Array, group_size: int) -> Array:
    return np.concatenate([x[i : i + group_size][::-1] for i in range(0, len(x), group_size)])


def inner_block(x: Array) -> Array:
    rows = math.ceil(math.sqrt(len(x) / 2))
    columns = len(x) // rows
    matrix = x[: rows * columns].reshape(rows, columns)
    return matrix[rows // 3 :, columns // 4 :][: (rows + 1) // 2, : (columns + 1) // 2].ravel()


def transform_tail(x: Array, alignment_bytes: int) -> Array:
    stride = alignment_bytes // x.itemsize
    first = len(x) // 2 // stride * stride
    return np.concatenate([x[:first], transform(x[first:])])


def expected_output(outcome: Outcome) -> Array:
    x, record = outcome.arrays["input"], outcome.record
    match outcome.step:
        case "address_spaces":
            return relative_to_first(x, record["local"][0], np.array(record["gains"], np.float32))
        case "barrier":
            return reverse_blocks(x, record["local"][0])
        case "atomic_global" | "atomic_local":
            return np.bincount(x, minlength=256)
        case "fill":
            return np.full_like(x, x[0])
        case "copy":
            return x
        case "copy_rect":
            return inner_block(x)
        case "sub_buffer":
            return transform_tail(x, record["alignment_bytes"])
        case _:
            return transform(x)


def expect_output(size: int, outcome: Outcome) -> Iterator[Expectation]:
    yield Expectation("the input's length", len(outcome.arrays["input"]), size)
    yield Expectation("output", outcome.arrays["output"], expected_output(outcome))


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    for size, distinct in SIZES:
        arguments = ["--size", str(size), "--distinct", str(distinct)]
        yield Case(f"n={size}", arguments, partial(expect_output, size))
