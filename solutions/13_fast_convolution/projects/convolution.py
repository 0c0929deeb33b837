"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Equivalent, Variant

UNCOALESCED = """
kernel void convolve(int width, int height, constant float* weights, global const float* in,
                     global float* out) {
    const int left = get_group_id(0) * 64, y = get_group_id(1) * 16 + get_local_id(0);
    if (y >= height) return;
    for (int x = left + get_local_id(1); x < min(left + 64, width); x += 4) {
        float sum = 0.0f;
        for (int j = 0; j < 9; ++j)
            for (int i = 0; i < 9; ++i)
                sum += weights[j * 9 + i] * in[(y + j) * (width + 8) + x + i];
        out[y * width + x] = sum;
    }
}"""

VARIANTS = [
    Variant("neighbouring items go down a column", source=UNCOALESCED, medal=""),
    Variant(
        "reads below the picture",
        {"min(top + row, height + SIDE - 2)": "(top + row)"},
        cause="out-of-bounds",
    ),
]

EQUIVALENTS = [
    Equivalent("Items of five rows cover the picture too.", ["ROWS {4 => 5}"]),
    Equivalent(
        "An item below the picture reads its last row, and stores nothing.",
        ["{|| top >= height => }", "top {>= => >} height"],
    ),
    Equivalent(
        "A further row is in no window, and its loads stay inside the picture.",
        ["row {< => <=} ROWS", "SIDE {- => +} 1; ++row", "SIDE - {1 => 0}; ++row"],
    ),
    Equivalent("The extra element is never used.", ["pixels[{12 => 13}]"]),
    Equivalent("It lies between -3 and 11.", ["{int => short} j ="]),
]
