"""The checks of lesson 14 notice one lost element."""

import pytest
from opencl_course.runner import run_lesson


@pytest.mark.parametrize(
    ("step", "size", "old", "new", "words"),
    [
        # So deep a sum that its tolerance is larger than an element.
        ("atomic", 8_000_000, "i < n", "i < n && i != 77", "whole numbers"),
        ("vectors", 4099, "i < n;", "i < n - 1;", "whole numbers"),
        ("read", 4099, "i < n;", "i < n - 1;", "checksum"),
        ("pi", 4_000_000, "of_item +=", "if (i != 77) of_item +=", "the groups' areas"),
        ("scan", 4099, "if (i < n) sums", "if (i < n - 1) sums", "1 of 4099"),
        ("compact", 4099, "if (flags[i])", "if (flags[i] && places[i] != 77)", "never written"),
    ],
    ids=lambda value: value if str(value).isalpha() else "",
)
def test_one_lost_element_fails(built_lesson, edit_kernel, step, size, old, new, words):
    lesson = built_lesson("14")
    edit_kernel(f"kernels/reduction/{step}.cl", old, new)
    run = run_lesson(lesson, ["--device", "cpu", "--step", step, "--size", str(size)])
    assert run.exit_code == 1
    assert words in run.records[0]["reason"]
