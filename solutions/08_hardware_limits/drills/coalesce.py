"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("the row from the wrong side", {"i / columns": "i / rows"}, cause="out-of-bounds"),
    Variant(
        "the row from a float's reciprocal",
        {"i / columns": "(int)(i * (1.0f / columns))"},
        cause="edges",
    ),
]
