"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Variant

VARIANTS = [
    Variant("a fixed epsilon", {"+ epsilon": "+ 1e-5f"}, cause="values"),
    Variant(
        "a copy of the row, of a fixed size",
        {
            "local float tree[GROUP];": "local float tree[GROUP], row[2048];",
            "squares += x[j] * x[j];": "squares += (row[j] = x[j]) * x[j];",
            "y[j] = x[j]": "y[j] = row[j]",
        },
        cause="out-of-bounds",
        blames="row[j]",
    ),
]
