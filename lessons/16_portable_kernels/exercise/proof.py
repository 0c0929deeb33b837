"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("no abs", {"abs(detail) >": "detail >"}, cause="values", says="abs(detail)"),
    Variant(
        "a fixed range",
        {"range_2d(-radius, -radius, radius, radius)": "range_2d(-1, -1, 1, 1)"},
        cause="error",
        says="declares only (-1, -1) to (1, 1)",
    ),
]
