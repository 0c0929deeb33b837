"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Equivalent, Variant

VARIANTS = [
    Variant(
        "one barrier in a round",
        {"barrier(CLK_LOCAL_MEM_FENCE);  // all have read": "// all have read"},
        cause="race",
    ),
    Variant(
        "each item looks at all before it",
        {
            "reach < GROUP": "reach < 2",
            "if (item >= reach)": "for (int j = 0; j <= item; ++j)",
            "item - reach": "j",
        },
        cause="goal",
        says="in rounds",
    ),
    Variant(
        "a comparison by subtraction",
        {
            "= max(best": "= larger(best",
            "kernel void": "int larger(int a, int b) { return a - b > 0 ? a : b; }\nkernel void",
        },
        cause="values",
    ),
]

EQUIVALENTS = [
    Equivalent(
        "No item of a group has 64 places to its left.",
        ["GROUP {64 => 65}", "reach {< => <=} GROUP"],
    ),
    Equivalent("Values only move to the right, so the padding reaches no result.", [": {0 => 1};"]),
]
