"""How the exercise is judged."""

import numpy as np
from opencl_course.exercise import (
    EPSILON,
    Case,
    Exercise,
    Input,
    Launch,
    Output,
    Rng,
    floats,
    ragged,
)


def case(rng: Rng, n: int) -> Case:
    alpha = np.float32(rng.uniform(1.5, 3) * rng.choice([-1, 1]))
    x, y = floats(rng, n), floats(rng, n)
    scaled = float(alpha) * x.astype(np.float64)
    out = Output(
        scaled + y,
        tolerance=4 * EPSILON * (abs(scaled) + abs(y)),
        mistakes={
            "`out` is x + y: alpha is not used.": x + y,
            "`out` is x + alpha * y: alpha scales the wrong vector.": x + alpha * y,
            "`out` is alpha * (x + y): alpha must scale x alone.": alpha * (x + y),
        },
    )
    return Case(
        f"n = {n}",
        {"n": np.int32(n), "alpha": alpha, "x": Input(x), "y": Input(y), "out": out},
        [Launch("scale_add", items=[n], group=[64])],
    )


EXERCISE = Exercise(
    section="The kernel",
    sections={"out-of-bounds": "The bounds guard"},
    cases=lambda rng: [case(rng, n) for n in (1, 63, 64, 65, 1024, ragged(rng, 70_000, 200_000))],
    small_cases=lambda rng: [case(rng, n) for n in (65, 1, 128, ragged(rng, 200, 900))],
)
