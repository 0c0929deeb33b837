"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("no scale", {"2048.0f": "1.0f"}, cause="values", says="lacks the factor"),
]
