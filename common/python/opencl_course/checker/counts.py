"""Turns Oclgrind's histogram of instructions into the measures that a goal can limit."""

import re
from collections import Counter

from opencl_course.checker.verdict import Finding, Rejected

MEASURES = {
    "global_load_bytes": "bytes loaded from global memory",
    "global_store_bytes": "bytes stored to global memory",
    "local_load_bytes": "bytes loaded from local memory",
    "local_store_bytes": "bytes stored to local memory",
    "constant_load_bytes": "bytes loaded from constant memory",
    "buffer_load_bytes": "bytes loaded from global or constant memory",
    "global_atomics": "atomic operations on global memory",
    "local_atomics": "atomic operations on local memory",
    "barriers": "barriers, summed over the work-items",
}

_SPACES = {"1": "global", "2": "constant", "3": "local"}
_ELEMENT_BYTES = dict(zip("cahstijflmd", (1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 8), strict=True))
_ACCESS = re.compile(r"(load|store) (global|local|constant) \((\d+) bytes\)")
# A built-in's mangled name ends with its pointer's address space and element type.
_VECTOR = re.compile(r"call _Z\d+v(load|store)a?(_half)?(\d*).*PU3AS([123])V?K?(\w)")
_ATOMIC = re.compile(r"call _Z\d+atom(?:ic)?_.*PU3AS([13])")
_UNCOUNTABLE = re.compile(r"call (llvm\.mem(cpy|move)\S*\.p\w+\.p[12]|_Z\d+async_work|printf\()")


def count(stdout: str) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for number, what in re.findall(r"^ *([\d,]+) - (.*)$", stdout, re.MULTILINE):
        times = int(number.replace(",", "") or 0)
        what = what.replace(",", "")
        if found := _ACCESS.match(what):
            totals[f"{found[2]}_{found[1]}_bytes"] += int(found[3])
        elif found := _VECTOR.match(what):
            verb, half, width, space, element = found.groups()
            size = 2 if half else _ELEMENT_BYTES.get(element, 8)
            totals[f"{_SPACES[space]}_{verb}_bytes"] += times * size * int(width or 1)
        elif found := _ATOMIC.match(what):
            totals[f"{_SPACES[found[1]]}_atomics"] += times
            totals[f"{_SPACES[found[1]]}_load_bytes"] += times * 4  # or it would be a free load
        elif what.startswith("call _Z7barrier"):
            totals["barriers"] += times
        elif found := _UNCOUNTABLE.match(what):
            message = "The goal cannot be counted, since Oclgrind does not say how much is moved"
            advice = "Copy numbers or vectors rather than whole structs, and #undef nothing."
            raise Rejected(Finding("goal", f"{message} by {found[1]}. {advice}"))
    if "Instructions executed for kernel" not in stdout:
        raise Rejected(Finding("goal", "The goal cannot be counted, since no kernel ran."))
    totals["buffer_load_bytes"] = totals["global_load_bytes"] + totals["constant_load_bytes"]
    return {name: float(totals[name]) for name in MEASURES}
