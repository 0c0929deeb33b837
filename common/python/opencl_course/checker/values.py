"""Compares what a case returned with its reference."""

import re
from pathlib import Path

import numpy as np

from opencl_course.checker.job import Result, guard_values, initial_values, same_bits
from opencl_course.checker.patterns import diagnose, is_coincidence
from opencl_course.checker.verdict import Finding
from opencl_course.compare import find_mismatch
from opencl_course.exercise import Case, Input, Local, Output
from opencl_course.reference import Array, Expectation


def _shortened(number: re.Match[str]) -> str:
    return f"{float(number[0]):.8g}" if "." in number[0] else number[0]


def _compare(
    name: str, output: Output, actual: Array, case: Case, picture: Path | None
) -> Finding | None:
    expected = np.asarray(output.expected).reshape(actual.shape)
    mismatch = find_mismatch(Expectation(name, actual, expected, output.tolerance))
    wrong, detail = (mismatch.wrong, mismatch.message) if mismatch else (None, "")
    if wrong is None and output.initial is None:  # poison is not the NaN that a reference means
        wrong, detail = same_bits(actual, initial_values(output)), f"{name} still holds its poison"
    if wrong is None or not wrong.any():
        return None
    detail = re.sub(r"(?<=expected )-?\d\.?[\d.e+-]{9,}", _shortened, detail)
    finding = diagnose(name, output, actual, wrong, case)
    if wrong.size == 1 or same_bits(actual, initial_values(output)).all():
        picture = None
    if picture:
        from opencl_course.error_map import draw_error_map  # Matplotlib is slow to load

        draw_error_map(picture, f"{name}, {case.label}", actual, expected, wrong)
    return Finding(finding.cause, finding.message, (), f"With {case.label}: {detail}.", picture)


def expects_something(case: Case) -> bool:
    return bool(case.judge) or any(isinstance(each, Output) for each in case.arguments.values())


def check_result(result: Result, picture: Path | None = None) -> Finding | None:
    """The first thing that is wrong with one case."""
    case, context = result.case, f"With {result.case.label}."
    buffers = {}
    for name, argument in case.arguments.items():
        if isinstance(argument, np.generic | Local):
            continue
        start, flat = initial_values(argument), result.buffers.get(name)
        if flat is None and isinstance(argument, Input):
            buffers[name] = start
            continue
        if flat is None or flat.size != start.size + result.guard:
            size = 0 if flat is None else flat.size - result.guard
            return Finding(
                "values", f"`{name}` has {size} elements, not {start.size}.", (), context
            )
        buffers[name] = flat[: start.size].reshape(start.shape)
        hit = ~same_bits(flat[start.size :], guard_values(argument, start.dtype, result.guard))
        if hit.any():
            message = f"The kernel writes past the end of `{name}`. Is a bounds guard missing?"
            index = start.size + int(np.argmax(hit))
            detail = f"With {case.label}: it has {start.size} elements, and [{index}] was written."
            return Finding("out-of-bounds", message, (), detail)
        if isinstance(argument, Input) and not same_bits(buffers[name], start).all():
            return Finding("input-written", f"The input `{name}` was changed.", (), context)
    for name, argument in case.arguments.items():
        if isinstance(argument, Output):
            finding = _compare(name, argument, buffers[name], case, picture)
            if finding:
                return finding
    complaint = case.judge(buffers) if case.judge else None
    return Finding("values", complaint, (), context) if complaint else None


def check_results(results: list[Result], picture: Path | None = None) -> Finding | None:
    """The most telling failure: a tiny case fails first, but a larger one shows the pattern."""
    failures = [(result, finding) for result in results if (finding := check_result(result))]
    if not failures:
        return None

    patterns = {finding.message: finding for _, finding in failures}
    is_real = {message: not is_coincidence(each, results) for message, each in patterns.items()}

    def is_telling(result: Result, finding: Finding) -> tuple[bool, bool, bool]:
        outputs = [each for each in result.case.arguments.values() if isinstance(each, Output)]
        is_vague = finding.message.endswith("has wrong values.")
        has_several = any(np.size(each.expected) > 1 for each in outputs)
        return is_real[finding.message], has_several, not is_vague

    chosen = max(failures, key=lambda failure: is_telling(*failure))[0]
    finding = check_result(chosen, picture)
    failed = {id(result) for result, _ in failures}
    right = [result.case.label for result in results if id(result) not in failed]
    if finding is None or not right:
        return finding
    detail = f"{finding.detail}\nIt is right with {'; '.join(right[:4])}."
    return Finding(finding.cause, finding.message, finding.lines, detail, finding.picture)
