"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant(
        "an input is overwritten too soon",
        {"input_is_free.push_back(computed[chunk - 2]);": "{}"},
        cause="behaviour",
        says="upload(2) may overwrite",
    ),
    Variant(
        "an output is overwritten too soon",
        {"ready.push_back(downloaded[chunk - 2]);": "{}"},
        cause="behaviour",
        says="before download(0)",
    ),
    Variant(
        "right, but one chunk at a time",
        {"chunk >= 2": "chunk >= 1", "chunk - 2]": "chunk - 1]"},
        cause="goal",
    ),
]
