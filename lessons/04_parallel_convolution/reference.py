"""What every step of this lesson must compute: the same bits as lesson 03."""

import numpy as np
from opencl_course.reference.convolution import Sample, convolution_cases

cases = convolution_cases(
    [
        Sample(263, 131, np.full((3, 3), 1 / 9)),  # a fused multiply-add shows here
        Sample(36, 9, (4, 3)),  # a work-group plus one across, less one down
        Sample(5, 6, (5, 6)),  # one output pixel
        Sample(101, 67, (37, 11)),  # a halo larger than the work-group
        Sample(31, 17, (2, 6), "clamp", "nearest"),
        Sample(3, 2, (7, 8), "clamp", "nearest"),  # a filter larger than the picture
        Sample(64, 16, (6, 5), "zero"),
        Sample(1, 43, (3, 3), "zero"),
    ]
)
