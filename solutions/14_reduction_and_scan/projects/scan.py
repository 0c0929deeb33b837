"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Equivalent, Variant

VARIANTS = [
    Variant("forgets the carry", {"carry += scan_block(": "scan_block("}, cause="edges"),
    Variant(
        "no barrier between blocks of totals",
        {"barrier(CLK_LOCAL_MEM_FENCE);  // all have read the totals": ""},
        cause="race",
    ),
]

EQUIVALENTS = [
    Equivalent("No item of a group has 128 places to its left.", ["reach {< => <=} GROUP"]),
    Equivalent(
        "The pointer is only passed on, to a function that takes the right type.",
        ["scan_block(int n, global const {uint => ushort}*", "{uint => ushort}* sums, int first"],
    ),
    Equivalent("One more block lies wholly past the end.", ["first {< => <=} blocks"]),
]
