"""The usual cases of a small exercise, made from its one function `case(rng, *sizes, data=...)`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from opencl_course.exercise import Case, Cases, Rng, ragged
from opencl_course.exercise.edges import (
    INEXACT_RECIPROCAL,
    PAST_16_BITS,
    Data,
    around,
    every_remainder,
    remainder_shapes,
)

Sizes = tuple[int, ...]


@dataclass(frozen=True)
class Sweep:
    """Its two methods are an Exercise's `cases` and `small_cases`."""

    case: Callable[..., Case]
    small: Sequence[Sizes]  # for the device and Oclgrind; the last should span several groups
    large: Sequence[Sizes]  # for the device alone
    data: Sequence[Data] = ()  # each kind is tried at the last of the small sizes
    special: Cases | None = None  # more cases for both
    costly: Cases | None = None  # more cases for the device alone

    def _with_data(self, rng: Rng, simulated: bool) -> list[Case]:
        # An optimiser turns a - b < 0 into a < b, so only Oclgrind sees that an int overflows.
        kinds = (data for data in self.data if (data.dtype is np.int32) == simulated)
        return [self.case(rng, *self.small[-1], data=data) for data in kinds]

    def small_cases(self, rng: Rng) -> list[Case]:
        special = self.special(rng) if self.special else ()
        sized = (self.case(rng, *sizes) for sizes in self.small)
        return [*sized, *special, *self._with_data(rng, simulated=True)]

    def cases(self, rng: Rng) -> list[Case]:
        usual = self.small[-1]
        return [
            *self.small_cases(rng),
            *self._with_data(rng, simulated=False),
            *(self.costly(rng) if self.costly else ()),
            self.case(rng, *(ragged(rng, 2 * size, 6 * size) for size in usual)),
            *(self.case(rng, *sizes) for sizes in self.large),
        ]


def over_lengths(
    case: Callable[..., Case],
    block: int,
    data: Sequence[Data] = (),
    special: Cases | None = None,
    costly: Cases | None = None,
) -> Sweep:
    """For `case(rng, n)`, where a work-group covers `block` elements."""
    small = [*every_remainder(1, 4), *around(block), 2 * block + 7]
    large = [*every_remainder(5, 12), *every_remainder(3 * block - 8, 16), PAST_16_BITS]
    return Sweep(case, [(n,) for n in small], [(n,) for n in large], data, special, costly)


def over_shapes(
    case: Callable[..., Case],
    tile: Sizes,
    data: Sequence[Data] = (),
    special: Cases | None = None,
    costly: Cases | None = None,
) -> Sweep:
    """For a `case` with one size for each side of `tile`, the block that a work-group covers."""
    axes = range(len(tile))

    def long_sided(length: int, others: int) -> list[Sizes]:
        return [tuple(length if axis == long else others for axis in axes) for long in axes]

    uneven = tuple(tile[axis] + 1 + 2 * axis for axis in axes)
    small = [(1,) * len(tile), *long_sided(3, 1), *long_sided(5, 2), tile, uneven]
    side = round(PAST_16_BITS ** (1 / len(tile)))
    bulky = tuple(side + 2 * axis for axis in axes)
    inexact = (INEXACT_RECIPROCAL,) * len(tile)
    large = [*remainder_shapes(tile, 8), inexact, *long_sided(PAST_16_BITS, 2), bulky]
    return Sweep(case, small, large, data, special, costly)
