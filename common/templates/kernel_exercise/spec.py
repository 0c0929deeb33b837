"""How the exercise is judged. docs/teaching.md explains every part."""

import numpy as np
from opencl_course.exercise import Case, Exercise, Input, Launch, Output, Rng, floats, ragged


def case(rng: Rng, n: int) -> Case:
    x = floats(rng, n)
    out = Output(np.diff(x), mistakes={"Every difference has the wrong sign.": -np.diff(x)})
    return Case(
        f"n = {n}",
        {"n": np.int32(n), "x": Input(x), "out": out},
        [Launch("differences", items=[n - 1], group=[64])],
    )


EXERCISE = Exercise(
    section="The idea",
    cases=lambda rng: [case(rng, n) for n in (2, 64, 65, 66, ragged(rng, 10_000, 20_000))],
    small_cases=lambda rng: [case(rng, n) for n in (2, 100)],
)
