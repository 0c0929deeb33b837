"""What every step must compute, in NumPy, on ordinary inputs and on awkward ones."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from opencl_course.reference import Array, Case, Expectation, Outcome
from opencl_course.reference.matmul import SHAPES, operand_flags


def rounded_to_tf32(x: Array) -> Array:
    """To 11 significant bits, with ties away from zero."""
    bits = (x.view(np.uint32) + np.uint32(0x1000)) & np.uint32(0xFFFFE000)
    return np.where(np.isfinite(x), bits.view(np.float32), x)


def finite_size(x: Array) -> Array:
    return np.where(np.isfinite(x), np.abs(x), 0).astype(np.float64)


def expect(a: Array, b: Array, signed: bool, outcome: Outcome) -> Iterator[Expectation]:
    """The reference rounds the operands as the step does, so only the sums need a tolerance."""
    if outcome.step == "tf32":
        a, b = rounded_to_tf32(a), rounded_to_tf32(b)
    elif outcome.step != "split_half":
        a, b = a.astype(np.float16), b.astype(np.float16)
    with np.errstate(invalid="ignore"):
        exact = np.einsum("ik,kj->ij", a.astype(np.float64), b.astype(np.float64))

    k = a.shape[1]
    size_a, size_b = finite_size(a), finite_size(b)
    if outcome.step == "split_half":
        # Its additions round, so their errors cancel even when all the terms are positive.
        tolerance = (np.sqrt(k) * 2.0**-24 + 2.0**-20) * (size_a @ size_b)
        # A low half cannot hold what lies 39 bits below the largest element of its line.
        tolerance += 2.0**-39 * np.outer(size_a.max(axis=1), size_b.sum(axis=0))
        tolerance += 2.0**-39 * np.outer(size_a.sum(axis=1), size_b.max(axis=0))
    else:
        roundings = min(k + 1, 4 * np.sqrt(k)) if signed else k + 1
        tolerance = roundings * 2.0**-23 * (size_a @ size_b)
    yield Expectation("c", outcome.arrays["c"], exact, tolerance)


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    def operands(m: int, n: int, k: int, low: float = -1) -> tuple[Array, Array]:
        return rng.uniform(low, 1, (m, k)), rng.uniform(low, 1, (k, n))

    def case(label: str, a: Array, b: Array, signed: bool = True) -> Case:
        a, b = a.astype(np.float32), b.astype(np.float32)
        return Case(label, operand_flags(folder, label, a, b), partial(expect, a, b, signed))

    for m, n, k in SHAPES:
        yield case(f"{m}x{n}x{k}", *operands(m, n, k))

    yield case("all_positive", *operands(33, 41, 4099, low=0), signed=False)

    a, b = operands(81, 37, 300)
    yield case("rows_from_1e-20_to_1e20", a * np.logspace(-20, 20, 81)[:, None], b)
    yield case("scales_that_cancel", a * 1e-30, b * np.logspace(10, 35, 37))

    a, b = operands(40, 35, 70)
    a[0], b[:, 1], a[2, 5], b[6, 3] = 0, 0, 0, 0
    a[3, 6], a[4, 7], a[20, 8] = np.inf, -np.inf, np.nan
    b[5, 9], b[7, 10], b[11, 30] = np.inf, -np.inf, np.nan
    yield case("zeros_infinities_and_nan", a, b)
