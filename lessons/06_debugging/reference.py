"""What the fixed variant of every bug must compute, in NumPy."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from opencl_course.reference import Array, Case, Expectation, Outcome


def scaled(x: Array) -> Array:
    return 3 * x


def squared_lengths(x: Array) -> Array:
    return np.asarray((x.reshape(-1, 3) ** 2).sum(axis=1))


def thinned_out(x: Array) -> Array:
    kept = 10_000
    return x[np.arange(kept, dtype=np.int64) * x.size // kept]


def distances(x: Array) -> Array:
    return np.asarray(np.abs(x[:, None] - x[None, :]).sum(axis=1))


def positive_count(x: Array) -> Array:
    return np.array([np.count_nonzero(x > 0)])


REFERENCES: dict[str, Callable[[Array], Array]] = {
    "compile_error": scaled,
    "argument_size": scaled,
    "argument_type": scaled,
    "float3_padding": squared_lengths,
    "index_overflow": thinned_out,
    "missing_guard": scaled,
    "first_barrier": distances,
    "second_barrier": distances,
    "divergent_barrier": distances,
    "counter_race": positive_count,
    "early_read": scaled,
    "timing_no_wait": scaled,
}


def expect(outcome: Outcome) -> Iterator[Expectation]:
    """The inputs are small whole numbers, so every result is exact."""
    expected = REFERENCES[outcome.step](outcome.arrays["x"])
    yield Expectation("the fix's output", outcome.arrays["output"], expected)
    yield Expectation("whether the bug was caught", outcome.record["caught"], True)


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    yield Case("broken and fixed", [], expect)
