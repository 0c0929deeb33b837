"""The shapes and the tolerance with which every matmul step is verified."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from opencl_course.reference import Array, Case, Cases, Expectation, Outcome

# (m, n, k): one element, a tile less one, a tile plus one, whole tiles, primes, and thin shapes.
SHAPES = [
    (1, 1, 1),
    (15, 17, 31),
    (129, 127, 33),
    (128, 256, 64),
    (263, 131, 521),
    (1, 257, 7),
    (67, 1, 130),
]

Product = Callable[[Array, Array], Array]


def tolerance(a: Array, b: Array, roundoff: float) -> Array:
    """For random signs, the k roundings of a sum add up like a random walk."""
    k = a.shape[1]
    magnitude = np.abs(a).astype(np.float64) @ np.abs(b).astype(np.float64)
    return np.asarray(min(k + 1, 4 * np.sqrt(k)) * roundoff * magnitude)


def _expect(product: Product, a: Array, b: Array, outcome: Outcome) -> Iterator[Expectation]:
    c = outcome.arrays["c"]
    roundoff = 2.0**-52 if c.dtype == np.float64 else 2.0**-24
    yield Expectation("c", c, product(a, b), tolerance(a, b, roundoff))


def operand_flags(folder: Path, label: str, a: Array, b: Array) -> list[str]:
    """Save two operands and return the flags that name them."""
    path_a, path_b = folder / f"{label}_a.npy", folder / f"{label}_b.npy"
    np.save(path_a, a)
    np.save(path_b, b)
    return ["--a", str(path_a), "--b", str(path_b)]


def matmul_cases(product: Product) -> Cases:
    def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
        for m, n, k in SHAPES:
            a = rng.uniform(-1, 1, (m, k)).astype(np.float32)
            b = rng.uniform(-1, 1, (k, n)).astype(np.float32)
            label = f"{m}x{n}x{k}"
            yield Case(label, operand_flags(folder, label, a, b), partial(_expect, product, a, b))

    return cases
