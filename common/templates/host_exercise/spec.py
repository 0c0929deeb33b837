"""How the exercise is judged. docs/teaching.md explains every part."""

from opencl_course.exercise import Case, Exercise, Input, Output, Rng, floats, ragged


def case(rng: Rng, n: int) -> Case:
    x = floats(rng, n)
    return Case(f"n = {n}", {"x": Input(x), "result": Output(-x)})


EXERCISE = Exercise(
    section="The idea",
    cases=lambda rng: [case(rng, n) for n in (1, 64, 65, ragged(rng, 10_000, 20_000))],
    small_cases=lambda rng: [case(rng, 65)],
)
