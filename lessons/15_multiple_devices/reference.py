"""What every step of this lesson must compute, in NumPy."""

import numpy as np
from opencl_course.reference import Array
from opencl_course.reference.matmul import matmul_cases


def product(a: Array, b: Array) -> Array:
    return a.astype(np.float64) @ b.astype(np.float64)


cases = matmul_cases(product)
