"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Equivalent, Variant

VARIANTS = [
    Variant(
        "no rule for ties",
        {" || (value == values[item] && index < indices[item])": ""},
        cause="values",
    ),
    Variant("padded with zeros", {": INT_MIN": ": 0"}, cause="values", says="padding"),
]

EQUIVALENTS = [
    Equivalent("The spare place is never used: half of 65 is 32 too.", ["GROUP {64 => 65}"]),
    Equivalent("No two places hold the same index.", ["index {< => <=} indices"]),
]
