"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("ignores a pitch", {"row * a_pitch": "row * k"}, cause="values", says="a_pitch"),
]
