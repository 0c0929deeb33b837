"""Reads the pattern of the errors in an output."""

from collections.abc import Iterator, Sequence

import numpy as np

from opencl_course.checker.job import Result, initial_values, same_bits
from opencl_course.checker.verdict import Finding
from opencl_course.compare import wrong_elements
from opencl_course.exercise import Case, Output
from opencl_course.reference import Array

_BORDER = 3


def _differences(output: Output, actual: Array, other: Array) -> Array:
    tolerance = np.broadcast_to(output.tolerance, actual.shape)
    return wrong_elements(actual, np.reshape(other, actual.shape), tolerance)


def _only_last_tiles(wrong: Array, case: Case) -> bool:
    """Whether every error lies in a work-group that hangs over the end."""
    if not case.launches or tuple(case.launches[-1].items) != wrong.shape[::-1]:
        return False
    tile = tuple(case.launches[-1].group)[::-1]
    if len(tile) != wrong.ndim:
        return False
    inside = wrong[tuple(slice(n - n % t) for n, t in zip(wrong.shape, tile, strict=True))]
    return inside.size > 0 and not inside.any()


def _only_border(wrong: Array) -> bool:
    if wrong.ndim != 2:
        return wrong.ndim == 1 and wrong.size >= 4 and not wrong[1:-1].any()
    inside = wrong[_BORDER:-_BORDER, _BORDER:-_BORDER]
    return inside.size > 0 and not inside.any() and int(wrong.sum()) > 2


def _at_edges(wrong: Array, case: Case) -> bool:
    return _only_last_tiles(wrong, case) or _only_border(wrong)


def diagnose(name: str, output: Output, actual: Array, wrong: Array, case: Case) -> Finding:
    def equals(values: Array, other: Array) -> bool:
        return not _differences(output, values, other).any()

    untouched = same_bits(actual, initial_values(output))
    if untouched.all():
        return Finding("unwritten", f"Nothing was written to `{name}`.")
    for sentence, mistaken in output.mistakes.items():
        if equals(actual, mistaken):
            return Finding("values", sentence)
    if actual.ndim == 2 and equals(actual.reshape(actual.shape[::-1]).T, output.expected):
        return Finding("transposed", f"`{name}` is transposed: rows and columns are swapped.")
    at_edges = _at_edges(wrong, case)
    if output.initial is None and untouched[wrong].all():
        where = "The edges" if at_edges else "Some elements"
        return Finding("unwritten", f"{where} of `{name}` were never written; the rest is right.")
    if actual.dtype.kind == "f" and not np.isfinite(actual[wrong & ~untouched]).all():
        return Finding(
            "nan",
            f"`{name}` holds NaN or infinity. That comes from dividing by zero, or from reading "
            "what was never set: an output, local memory, or memory past an input's end.",
        )
    if at_edges:
        return Finding("edges", f"`{name}` is right except at its edges.")
    return Finding("values", f"`{name}` has wrong values.")


def _outputs(results: Sequence[Result]) -> Iterator[tuple[Case, Output, Array]]:
    """Each output that came back whole, with its values."""
    for result in results:
        for name, output in result.case.arguments.items():
            if isinstance(output, Output) and (flat := result.buffers.get(name)) is not None:
                shape = np.shape(output.expected) or (1,)
                if flat.size == np.size(output.expected) + result.guard:
                    yield result.case, output, flat[: flat.size - result.guard].reshape(shape)


def _is_wrong_in_the_middle(results: Sequence[Result]) -> bool:
    """Of the output whose middle is farthest from its edges."""
    case, output, actual = max(_outputs(results), key=lambda each: min(each[2].shape))
    wrong = _differences(output, actual, output.expected)
    margins = (max(_BORDER, side // 4) for side in wrong.shape)
    middle = wrong[tuple(slice(margin, -margin) for margin in margins)]
    return bool(middle.any()) and not _at_edges(wrong, case)


def is_coincidence(finding: Finding, results: Sequence[Result]) -> bool:
    """Whether the other cases contradict a pattern. A few errors in a small case fit many."""
    if finding.cause == "edges":
        return _is_wrong_in_the_middle(results)
    explained = unexplained = avoided = 0
    for _, output, actual in _outputs(results):
        if finding.message in output.mistakes:
            wrong = _differences(output, actual, output.expected)
            unlike = _differences(output, actual, output.mistakes[finding.message])
            explained += int(np.sum(wrong & ~unlike))
            unexplained += int(np.sum(wrong & unlike))
            avoided += int(np.sum(~wrong & unlike))
    # It takes both: a second mistake leaves errors unexplained, and one in a rare branch is
    # mostly avoided. A few of each come from rounding or from chance.
    return min(unexplained, avoided) > explained / 10
