"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Equivalent, Variant

VARIANTS = [
    Variant(
        "no second barrier",
        {"barrier(CLK_LOCAL_MEM_FENCE);  // all have": "// all have"},
        cause="race",
    ),
    Variant("no use of the tile", {"tile[j]": "bodies[first + j]"}, cause="goal"),
]

EQUIVALENTS = [
    Equivalent(
        "There are at most 1,000 bodies.",
        [
            "{int => short} i =",
            "{int => short} first =",
            "{int => short} count =",
            "{int => short} j =",
        ],
    ),
    Equivalent("Tiles of 63 bodies do as well: the last item loads none.", ["GROUP {64 => 63}"]),
    Equivalent("One more tile holds no bodies.", ["first {< => <=} n"]),
    Equivalent(
        "A spare item's sum is never stored.", ["if ({i < n => true}) {", "if (i {< => <=} n) {"]
    ),
]
