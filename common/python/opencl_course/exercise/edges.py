"""The sizes and the data at which mistakes hide, for the cases of any spec.

Noise at a random size meets them only by luck, and then a verdict depends on the seed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from opencl_course.exercise import Rng, floats
from opencl_course.reference import Array

Shape = TypeVar("Shape", bound=tuple[int, ...])

PAST_16_BITS = 66_001  # an odd size that neither a short nor a ushort can count to
INEXACT_RECIPROCAL = 41  # the smallest n for which n * (1.0f / n) is below 1


def around(*sizes: int) -> list[int]:
    """Each size, one less and one more: where a guard that is off by one shows."""
    return [size + step for size in sizes for step in (0, -1, 1)]


def every_remainder(start: int, divisor: int) -> list[int]:
    """Sizes from `start` up that leave each remainder, for vectors or tiles up to that wide."""
    return list(range(start, start + divisor))


def remainder_shapes(start: Shape, divisor: int) -> list[Shape]:
    """Each side takes every remainder while the others stay as in `start`, and then all together.

    Start from whole tiles: a fast path for one side is often taken only if the others are whole.
    """
    shapes = [tuple(start)]
    for axis in range(len(start)):
        for size in every_remainder(start[axis], divisor):
            shapes.append((*start[:axis], size, *start[axis + 1 :]))
    shapes += [tuple(side + step for side in start) for step in range(divisor)]
    return cast("list[Shape]", list(dict.fromkeys(shapes)))


def with_gaps(block: Array, gap: int, fill: float = np.nan) -> Array:
    """Widens each row to a pitch. A kernel that uses a NaN from a gap cannot hide it with a 0."""
    return np.pad(block, ((0, 0), (0, gap)), constant_values=fill)


@dataclass(frozen=True)
class Data:
    """A kind of input. `data(rng, rows, columns)` makes an array of it."""

    name: str
    dtype: type
    make: Callable[[Rng, tuple[int, ...]], ArrayLike]

    def __call__(self, rng: Rng, *shape: int) -> Array:
        return np.broadcast_to(self.make(rng, shape), shape).astype(self.dtype, order="C")

    def label(self, sizes: str) -> str:
        return f"{sizes} ({self.name})" if self.name else sizes


def _in_turns(rng: Rng, shape: tuple[int, ...], values: ArrayLike) -> Array:
    """Shuffled, but each value is sure to be there if there is room."""
    return rng.permutation(np.resize(values, np.prod(shape))).reshape(shape)


def _dots(shape: tuple[int, ...]) -> Array:
    """Single pixels, 7 apart, so that they fall on changing places of a tile."""
    return np.asarray((np.indices(shape) % 7 == 0).all(axis=0))


def _neighbouring_floats(rng: Rng, shape: tuple[int, ...]) -> Array:
    return 1 + _in_turns(rng, shape, range(4)) * float(np.finfo(np.float32).eps)


FLOATS = Data("", np.float32, lambda rng, shape: floats(rng, *shape))
# For long sums. Signed terms cancel, and then the tolerance hides that most of them are missing.
POSITIVE = Data("positive values", np.float32, lambda rng, shape: rng.uniform(1, 2, shape))
# All are finite, and so is a sum of their products. None is denormal, which a GPU may flush to 0.
EDGE_FLOATS = (
    Data("only -1, 0 and 1", np.float32, lambda rng, s: _in_turns(rng, s, [0.0, 1, -1, -0.0])),
    Data("all zeros", np.float32, lambda rng, s: 0),
    Data("all values equal", np.float32, lambda rng, s: rng.uniform(2, 3)),
    Data("values one bit apart", np.float32, _neighbouring_floats),
    Data("huge negative values", np.float32, lambda rng, s: rng.uniform(-2e12, -1e12, s)),
    Data("huge values", np.float32, lambda rng, s: floats(rng, *s) * 1e12),
    Data("tiny values", np.float32, lambda rng, s: floats(rng, *s) * 1e-10),
)
# For comparing and moving. Their sums overflow.
EXTREME_FLOATS = (
    Data("all the lowest float", np.float32, lambda rng, s: np.finfo(np.float32).min),
    Data("nearly the largest floats", np.float32, lambda rng, s: rng.uniform(3e38, 3.4e38, s)),
)

INT_MIN, INT_MAX = -(2**31), 2**31 - 1
# A sum of 2,000 of these fits an int, though not one of them need fit a short.
INTEGERS = Data("", np.int32, lambda rng, shape: rng.integers(-(10**6), 10**6, shape))
# A sum of 100 of these fits an int. A float cannot hold the odd ones.
PAST_24_BITS = Data("large values", np.int32, lambda rng, s: 2**24 + rng.integers(0, 10**6, s))
# For comparing and moving. Their sums overflow.
EDGE_INTEGERS = (
    Data("only -1, 0 and 1", np.int32, lambda rng, s: _in_turns(rng, s, [0, 1, -1])),
    Data("all zeros", np.int32, lambda rng, s: 0),
    Data("all the smallest int", np.int32, lambda rng, s: INT_MIN),
    Data("all the largest int", np.int32, lambda rng, s: INT_MAX),
    Data("huge negative values", np.int32, lambda rng, s: INT_MIN + rng.integers(0, 99, s)),
    Data("both extremes", np.int32, lambda rng, s: _in_turns(rng, s, [INT_MIN, INT_MAX, 0])),
)

PIXELS = Data("", np.uint8, lambda rng, shape: rng.integers(0, 256, shape))
EDGE_PIXELS = (
    Data("all black", np.uint8, lambda rng, s: 0),
    Data("all white", np.uint8, lambda rng, s: 255),
    Data("nearly black", np.uint8, lambda rng, s: _in_turns(rng, s, range(4))),
    Data("nearly white", np.uint8, lambda rng, s: _in_turns(rng, s, range(252, 256))),
    Data("only black and white", np.uint8, lambda rng, s: _in_turns(rng, s, [0, 255])),
    Data("white dots on black", np.uint8, lambda rng, s: np.where(_dots(s), 255, 0)),
    Data("black dots on white", np.uint8, lambda rng, s: np.where(_dots(s), 0, 255)),
    Data("a ramp through every grey", np.uint8, lambda rng, s: np.indices(s).sum(axis=0) * 3 % 256),
)
