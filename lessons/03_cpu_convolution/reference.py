"""What this lesson must compute: every named filter, and every border with every rounding."""

import numpy as np
from opencl_course.reference.convolution import Sample, convolution_cases

BELL = np.array([1, 4, 6, 4, 1]) / 16
SOBEL = np.outer([1, 2, 1], [-1, 0, 1])
NAMED = {
    "identity": np.ones((1, 1)),
    "box": np.full((3, 3), 1 / 9),
    "box:4x7": np.full((7, 4), 1 / 28),
    "gaussian": np.outer(BELL, BELL),
    "gaussian:5x2": np.outer([0.5, 0.5], BELL),
    "sharpen": np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]]),
    "motion_blur": np.eye(9) / 9,
    "horizontal_gradient": SOBEL,
    "vertical_gradient": SOBEL.T,
    "emboss": np.array([[-2, -1, 0], [-1, 1, 1], [0, 1, 2]]),
}

cases = convolution_cases(
    [
        *(Sample(67, 53, weights, name=name) for name, weights in NAMED.items()),
        *(
            Sample(31, 17, (4, 3), border, rounding)
            for border in ("valid", "clamp", "zero")
            for rounding in ("truncate", "nearest")
        ),
        Sample(5, 6, (5, 6)),
        Sample(3, 2, (7, 8), "clamp"),
    ]
)
