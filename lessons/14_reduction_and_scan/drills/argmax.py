"""A tree that carries an index."""

import numpy as np
from opencl_course.exercise import Case, Exercise, Input, Launch, Output, Rng
from opencl_course.exercise.edges import EDGE_INTEGERS, INT_MIN, INTEGERS, Data
from opencl_course.exercise.sweep import over_lengths
from opencl_course.exercise.teamwork import teamwork

ORDER = 1
HINTS = [
    "Use two local arrays, one of values and one of indices, and always move both together.",
    """An item beyond `n` needs a pair that never wins. Also, after the first round a lower place of
    the tree no longer means a lower index, so a tie must compare the indices themselves.""",
    """Pad with `INT_MIN` and the item's own index, which loses every tie. For `stride` = 32, 16,
    ... 1: a barrier, and then each item below `stride` takes the pair at `item + stride` if its
    value is larger, or equal with a lower index.""",
]

GROUP = 64
TIES = Data("many ties", np.int32, lambda rng, shape: rng.integers(-12, 0, shape))


def case(rng: Rng, n: int, data: Data = INTEGERS) -> Case:
    x = data(rng, n)
    firsts = np.arange(0, n, GROUP)
    within, with_zeros = (
        np.pad(x, (0, -n % GROUP), constant_values=padding).reshape(-1, GROUP).argmax(axis=1)
        for padding in (INT_MIN, 0)
    )
    winners = Output(
        firsts + within,
        dtype=np.int32,
        mistakes={
            "The indices count from the start of the block, and not of `x`.": within,
            "The padding wins against negative values, and it must never win.": firsts + with_zeros,
        },
    )
    return Case(
        data.label(f"n = {n}"),
        {"n": np.int32(n), "x": Input(x), "winners": winners},
        [Launch("argmax", items=[n], group=[GROUP])],
    )


SWEEP = over_lengths(case, GROUP, EDGE_INTEGERS, lambda rng: [case(rng, 190, TIES)])
EXERCISE = Exercise(
    section="A tree in local memory",
    cases=SWEEP.cases,
    small_cases=SWEEP.small_cases,
    goals=teamwork(global_bytes=16, local_bytes=100),
    goal_case=lambda rng: case(rng, GROUP),
)
