"""How the exercise is judged. driver.cpp proves the order of the commands from their wait lists."""

import numpy as np
from opencl_course.exercise import (
    EPSILON,
    Case,
    Exercise,
    Input,
    Limit,
    Output,
    Rng,
    floats,
    ragged,
)


def case(rng: Rng, chunks: int, length: int) -> Case:
    x = floats(rng, chunks, length)
    cubes = x.astype(np.float64) ** 3
    y = Output(cubes, tolerance=2 * EPSILON * abs(cubes))
    return Case(f"chunks = {chunks}", {"x": Input(x), "y": y})


EXERCISE = Exercise(
    section="Wait lists",
    cases=lambda rng: [case(rng, chunks, 1001) for chunks in (1, 2, 3, ragged(rng, 8, 20))],
    small_cases=lambda rng: [case(rng, 5, 17)],
    goal_case=lambda rng: case(rng, ragged(rng, 8, 20), 17),
    goals=[
        Limit(
            "longest_chain",
            lambda arguments: len(arguments["x"]) + 2,
            "Some command waits for one that shares no buffer with it, so the stages take turns.",
        )
    ],
)
