"""What the exercises about matrix products share."""

from collections.abc import Mapping

import numpy as np

from opencl_course.exercise import EPSILON, Output
from opencl_course.reference import Array


def product(a: Array, b: Array, mistakes: Mapping[str, Array] | None = None) -> Output:
    """a·b, within the rounding errors of a float32 sum taken in any order."""
    a, b = a.astype(np.float64), b.astype(np.float64)
    tolerance = (a.shape[1] + 2) * EPSILON * (abs(a) @ abs(b))
    return Output(a @ b, tolerance, mistakes=mistakes or {})
