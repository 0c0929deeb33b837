"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("a round short", {"int r = 0": "int r = 1"}, cause="values", says="last round"),
    Variant(
        "unguarded loads",
        {"first + c < n ? in[first + c] : 0": "in[first + c]"},
        cause="out-of-bounds",
        blames="in[first + c]",
    ),
]
