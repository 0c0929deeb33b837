"""How the exercise is judged."""

import numpy as np
from opencl_course.exercise import Case, Exercise, Input, Launch, Output, Rng, floats, ragged

GROUP = 64


def case(rng: Rng, n: int, bins: int) -> Case:
    x = floats(rng, n)
    x[[0, -1]] = 2  # higher than any neighbour, and still no peaks
    if n > 8:
        x[4:6] = 1.5  # nor is either of two equal elements
    peaks = 1 + np.flatnonzero((x[1:-1] > x[:-2]) & (x[1:-1] > x[2:])).astype(np.int64)
    counts = np.bincount(peaks * bins // n, minlength=bins)

    mistakes = {}
    if n > 1:
        with_last = counts + (np.arange(bins) == (n - 1) * bins // n)
        mistakes["One element that cannot be a peak is counted, at the very end."] = with_last
    if n * bins > 2**32:
        wrapped = np.bincount(peaks * bins % 2**32 // n, minlength=bins)
        mistakes["Late peaks land in early stretches: a product wraps around at 2^32."] = wrapped
    return Case(
        f"n = {n}, bins = {bins}",
        {
            "n": np.int32(n),
            "bins": np.int32(bins),
            "x": Input(x),
            "counts": Output(
                counts, dtype=np.int32, initial=np.zeros(bins, np.int32), mistakes=mistakes
            ),
        },
        [Launch("count_peaks", items=[n], group=[GROUP])],
    )


def cases(rng: Rng) -> list[Case]:
    sizes = [(1, 1), (9, 9), (GROUP, 4), (GROUP + 1, 3), (ragged(rng, 900, 1100), 7)]
    sizes.append((ragged(rng, 900_000, 999_999), ragged(rng, 9000, 11000)))
    return [case(rng, n, bins) for n, bins in sizes]


EXERCISE = Exercise(
    section="Comparing values",
    sections={
        "compile": "A compile error",
        "race": "Oclgrind",
        "divergence": "A divergent barrier",
        "out-of-bounds": "A missing guard",
    },
    cases=cases,
    small_cases=lambda rng: [case(rng, 2 * GROUP, 2), case(rng, ragged(rng, 131, 189), 3)],
)
