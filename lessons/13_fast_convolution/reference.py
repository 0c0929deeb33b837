"""What every step of this lesson must compute: lesson 03's bits, or for `separable` nearly."""

import numpy as np
from opencl_course.reference.convolution import Sample, convolution_cases

# Zeros, equal weights, and products that are exact beside products that are not.
MIXED = np.array([[0, 1 / 3, 0.25], [1 / 3, -0.25, 0], [0, 0, 1 / 3]])

# Every case compiles each kernel afresh, so there are few, and each tries several things.
cases = convolution_cases(
    [
        Sample(263, 67, MIXED),  # an odd width: every row has another alignment
        Sample(128, 41, np.outer([0.7, 0.3], [0.1, -0.2, 0.5, 0.6]), "clamp", "nearest"),
        Sample(102, 37, (35, 3), "zero"),  # too large to unroll
        Sample(2, 1, np.full((3, 1), 1 / 3), "clamp"),  # all frame and no block
    ],
    tolerances={"separable": 1},
)
