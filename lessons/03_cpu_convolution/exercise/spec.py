"""How the exercise is judged."""

import numpy as np
from opencl_course.exercise import Case, Exercise, Input, Output, Rng, ragged
from opencl_course.reference import Array
from opencl_course.reference.convolution import convolve, random_weights


def case(rng: Rng, width: int, height: int, filter_width: int, filter_height: int) -> Case:
    picture = rng.integers(0, 256, (height, width), dtype=np.uint8)
    weights = np.round(random_weights(filter_width, filter_height, rng) * 256) / 256
    margins = [(side // 2, (side - 1) // 2) for side in weights.shape]
    mirrored = np.pad(picture, margins, "reflect")

    def halved(padded: Array, with_weights: Array = weights, rounding: str = "nearest") -> Array:
        return convolve(padded, with_weights, rounding=rounding)[::2, ::2]

    mistakes = {
        "The sums are truncated. Add 0.5 first.": halved(mirrored, rounding="truncate"),
        "The filter is flipped.": halved(mirrored, weights[::-1, ::-1]),
        "The border repeats the edge pixel, which this mirror does not.": halved(
            np.pad(picture, margins, "symmetric")
        ),
        "The border is clamped, not mirrored.": halved(np.pad(picture, margins, "edge")),
    }
    return Case(
        f"a {width}x{height} picture and a {filter_width}x{filter_height} filter",
        {
            "picture": Input(picture),
            "filter": Input(weights.astype(np.float32)),
            "out": Output(halved(mirrored), dtype=np.uint8, mistakes=mistakes),
        },
    )


def cases(rng: Rng) -> list[Case]:
    shapes = [(1, 1, 1, 1), (32, 24, 5, 5), (21, 15, 3, 3), (17, 30, 4, 7), (6, 3, 6, 3)]
    shapes += [(ragged(rng, 100, 200), ragged(rng, 50, 100), 5, 2)]
    return [case(rng, *shape) for shape in shapes]


EXERCISE = Exercise(
    section="Four loops",
    sections={"edges": "The border", "out-of-bounds": "The border"},
    cases=cases,
)
