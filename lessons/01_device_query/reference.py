"""What every step of this lesson must report.

No formula predicts a device's numbers, so these are the rules that hold among them on any device.
tests/python/test_device_query.py compares the numbers themselves with clinfo's.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from opencl_course.reference import Case, Expectation, Outcome


def holds(rule: str, truth: bool | np.bool_) -> Expectation:
    return Expectation(f"'{rule}'", truth, True)


def expect_report(outcome: Outcome) -> Iterator[Expectation]:
    found = outcome.record
    match outcome.step:
        case "platforms":
            yield Expectation("the index", found["index"], found["device_index"])
            listed = found["devices"][found["device_index"]].rstrip()
            yield Expectation("the device at that index", listed, found["device"])
            yield holds("its platform is listed", found["platform"] in found["platforms"])
        case "compute":
            yield holds("there is a compute unit", found["CL_DEVICE_MAX_COMPUTE_UNITS"] >= 1)
            yield Expectation("the version's start", found["CL_DEVICE_VERSION"][:7], "OpenCL ")
        case "work_groups":
            limit = found["CL_KERNEL_WORK_GROUP_SIZE"]
            within = limit <= found["CL_DEVICE_MAX_WORK_GROUP_SIZE"]
            yield holds("the kernel's limit is within the device's", within)
            largest = min(limit, found["CL_DEVICE_MAX_WORK_ITEM_SIZES"][0])
            yield Expectation("the items that answered", found["items_answered"], largest)
        case "memory":
            largest = found["CL_DEVICE_MAX_MEM_ALLOC_SIZE"]
            yield holds("a buffer fits", 0 < largest <= found["CL_DEVICE_GLOBAL_MEM_SIZE"])
            yield holds("there is local memory", found["CL_DEVICE_LOCAL_MEM_SIZE"] >= 1024)
        case "number_types":
            prefix = "CL_DEVICE_PREFERRED_VECTOR_WIDTH_"
            widths = np.array([found[prefix + name] for name in ("CHAR", "INT", "FLOAT")])
            yield holds("the basic types have a width", np.all(widths >= 1))
            has_width = found[prefix + "DOUBLE"] > 0
            yield Expectation("double has a width", has_width, found["CL_DEVICE_DOUBLE_FP_CONFIG"])
        case "extensions":
            names = found["CL_DEVICE_EXTENSIONS"]
            yield holds("byte stores are listed", "cl_khr_byte_addressable_store" in names)
        case "queue":
            yield Expectation("complete after the enqueue", found["complete_after_enqueue"], False)
            yield Expectation("complete after clFinish", found["complete_after_finish"], True)


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    yield Case("the report", [], expect_report)
