"""Compares an array with its reference."""

from dataclasses import dataclass

import numpy as np

from opencl_course.reference import Array, Expectation


@dataclass(frozen=True)
class Mismatch:
    message: str
    actual: Array
    expected: Array
    wrong: Array | None  # which elements; None if the shapes differ


def wrong_elements(actual: Array, expected: Array, tolerance: Array) -> Array:
    """A NaN or an infinity is right only where the reference has the same."""
    if actual.dtype.kind not in "fiu" or not tolerance.any():
        close = np.zeros(actual.shape, dtype=bool)
    else:
        with np.errstate(invalid="ignore", over="ignore"):
            error = np.abs(actual.astype(np.float64) - expected)
        close = np.isfinite(error) & (error <= tolerance)
    both_nan = (actual != actual) & (expected != expected)
    return np.asarray(~(close | both_nan | (actual == expected)))


def find_mismatch(expectation: Expectation) -> Mismatch | None:
    name = expectation.name
    actual, expected = np.asarray(expectation.actual), np.asarray(expectation.expected)
    if actual.shape != expected.shape:
        message = f"{name} has shape {actual.shape}, expected {expected.shape}"
        return Mismatch(message, actual, expected, None)
    tolerance = np.broadcast_to(expectation.tolerance, expected.shape)
    wrong = wrong_elements(actual, expected, tolerance)
    if not wrong.any():
        return None
    first = np.unravel_index(np.argmax(wrong), wrong.shape)
    place = f"[{', '.join(str(int(i)) for i in first)}]" if first else ""
    message = f"{name}{place} is {actual[first]!s}, expected {expected[first]!s}"
    if tolerance[first] > 0:
        message += f" within {tolerance[first]:.2g}"
    if wrong.size > 1:
        message += f" ({np.count_nonzero(wrong)} of {wrong.size} elements are wrong)"
    return Mismatch(message, actual, expected, wrong)
