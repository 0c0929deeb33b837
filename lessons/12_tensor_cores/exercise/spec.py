"""How the exercise is judged."""

import numpy as np
from opencl_course.exercise import EPSILON, Case, Exercise, Input, Launch, Output, Rng, ragged

LOW_SCALE = 2048


def case(rng: Rng, n: int) -> Case:
    x = (rng.choice([-1, 1], n) * 2 ** rng.uniform(-12, 12, n)).astype(np.float32)
    high = x.astype(np.float16)
    lost = x - high.astype(np.float32)
    low = (lost * LOW_SCALE).astype(np.float16)
    truncated = np.where(abs(high) > abs(x), np.nextafter(high, np.float16(0)), high)
    low_mistakes = {
        "`low` lacks the factor of 2048.": lost.astype(np.float16),
        "`low` is zero: subtract the rounded value from x, not x itself.": 0 * low,
        "`low` has the wrong sign: it must be x - high.": -low,
    }
    out = Output(
        high.astype(np.float64) + low.astype(np.float64) / LOW_SCALE,
        tolerance=2 * EPSILON * abs(x),
        mistakes={
            "`out` is the high half alone.": high,
            "`out` adds the low half without dividing it by 2048.": high + low.astype(np.float64),
        },
    )
    high_mistakes = {"`high` is rounded towards zero, not to the nearest half.": truncated}
    return Case(
        f"n = {n}",
        {
            "n": np.int32(n),
            "x": Input(x),
            "high": Output(high, dtype=np.float16, mistakes=high_mistakes),
            "low": Output(low, dtype=np.float16, mistakes=low_mistakes),
            "out": out,
        },
        [
            Launch("split", items=[n], group=[64], arguments=["n", "x", "high", "low"]),
            Launch("join", items=[n], group=[64], arguments=["n", "high", "low", "out"]),
        ],
    )


EXERCISE = Exercise(
    section="Splitting a float",
    cases=lambda rng: [case(rng, n) for n in (64, 1, 63, 65, ragged(rng, 70_000, 200_000))],
    small_cases=lambda rng: [case(rng, n) for n in (1, ragged(rng, 200, 900))],
)
