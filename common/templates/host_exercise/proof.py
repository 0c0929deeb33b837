"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("a read-only buffer", {", CL_MEM_READ_WRITE": ""}, cause="input-written"),
]
