"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant(
        "whoever is free first", {"(counts[w] + 1)": "counts[w]"}, cause="values", says="ms is"
    ),
    Variant("no start-up", {"workers[w].start_up_ms + ": ""}, cause="values", says="ms is"),
    Variant("ties go the other way", {") < end_with": ") <= end_with"}),
]
