"""Says in plain words why a line costs what it does, what to try, and what to reread."""

import math
from dataclasses import dataclass
from pathlib import Path

from opencl_course import paths
from opencl_course.benchmark.wording import count
from opencl_course.checker.folder import anchor
from opencl_course.virtual_gpu.accesses import Access
from opencl_course.virtual_gpu.counts import SECTOR_BYTES, WARP, Counts, Work
from opencl_course.virtual_gpu.model import Occupancy

# What each key of Prediction.limits stands for.
LIMITS = {
    "arithmetic": "arithmetic and other instructions",
    "l1": "the L1 cache and local memory",
    "l2": "the bandwidth of the L2 cache",
    "memory": "the bandwidth of main memory",
    "atomics": "atomics or stores that take turns on the same addresses",
    "latency": "latency: too little work is under way to hide the waiting",
    "groups": "the rate at which work-groups can be started",
    "launch": "the cost of a launch: there is too little work to time",
}

WASTEFUL = 1.4  # times the fewest sectors or passes
IDLE = 0.7  # of the lanes active, or fewer

_DEAR = {
    "divide": ("float division", "Multiply by a reciprocal that you compute once."),
    "square_root": ("square root", "Compare squares, or use rsqrt if you divide by the root."),
    "exponential": ("exponential", "Compute it once and keep it, or try native_exp."),
    "logarithm": ("logarithm or similar function", "Compute it once, or try a native_ function."),
    "sine": ("sine or cosine", "Compute it once and keep it, or try native_sin and native_cos."),
    "power": ("pow", "Write a small whole power as a product."),
    "integer_divide": (
        "integer division or remainder",
        "Do without it, or divide by a compile-time constant.",
    ),
    "long_divide": ("64-bit division", "Keep ids in an int: size_t has 64 bits."),
    "double": ("double-precision operation", "Use float if it is enough, and write 0.5f, not 0.5."),
    "double_divide": ("double-precision division or root", "Use float if it is enough."),
    "double_function": ("double-precision function", "Use float if it is enough."),
    "convert": ("conversion", "Convert each value once, and keep it in a private variable."),
    "texture": ("read of an image", "Read each pixel once for several results, or use a buffer."),
}


@dataclass(frozen=True)
class Section:
    lesson: str
    heading: str

    @property
    def chapter(self) -> Path:
        return paths.ROOT / "lessons" / self.lesson / "README.md"

    @property
    def link(self) -> str:
        if not self.chapter.exists():
            return f"in {self.lesson}, which this copy of the course leaves out"
        return f"{paths.shown(self.chapter)}#{anchor(self.heading)}"


_LIMITS_LESSON = "08_hardware_limits"
SECTIONS = {
    "coalescing": Section(_LIMITS_LESSON, "Counting sectors"),
    "banks": Section(_LIMITS_LESSON, "Counting bank conflicts"),
    "divergence": Section(_LIMITS_LESSON, "Divergence"),
    "occupancy": Section(_LIMITS_LESSON, "Occupancy"),
    "latency": Section(_LIMITS_LESSON, "Hiding latency"),
    "arithmetic": Section(_LIMITS_LESSON, "Arithmetic"),
    "roofline": Section(_LIMITS_LESSON, "The roofline"),
    "launches": Section(_LIMITS_LESSON, "Launches"),
    "atomics": Section("05_memory_management", "Atomics"),
    "barriers": Section("05_memory_management", "Barriers"),
    "tiles": Section("10_matmul_tiling", "Tiles in local memory"),
    "registers": Section("11_matmul_peak", "A tile in registers"),
}


@dataclass(frozen=True)
class Advice:
    topic: str  # a key of SECTIONS
    cause: str
    remedy: str
    array: str = ""  # of the access that it is about, if any

    @property
    def section(self) -> Section:
        return SECTIONS[self.topic]


def _number(value: float | None) -> str:
    return f"{value or 0:.1f}".removesuffix(".0")


def _name(access: Access) -> str:
    noun = {"load": "load from", "store": "store to", "atomic": "atomic on"}[access.access]
    return f"{noun} `{access.array}`" if access.array else f"{noun} {access.space} memory"


def _uncoalesced(access: Access, counts: Counts) -> Advice:
    cause = (
        f"The {_name(access)} is not coalesced: a warp touches "
        f"{_number(access.sectors_per_request)} sectors where {_number(access.fewest_sectors)} "
        "would do"
    )
    stride = access.stride
    if stride is None or (stride <= access.width and counts.group[0] >= WARP):
        remedy = "Arrange the data so that neighbouring items use nearby elements."
        return Advice("coalescing", f"{cause}, since its addresses are scattered.", remedy)
    if stride <= access.width:
        remedy = "Make the work-group at least 32 items wide in dimension 0."
        return Advice("coalescing", f"{cause}, since it is spread over several rows.", remedy)
    if stride <= 64:
        remedy = (
            "Let neighbouring items take neighbouring elements: give each field of a struct its "
            "own array. If an item has several elements, space them a whole group apart where "
            "their order allows, or move them through a pointer to a vector type."
        )
    else:
        remedy = (
            "Let dimension 0 run along the array's rows. If another array needs the opposite, "
            "copy a tile to local memory row by row, and use it from there."
        )
    return Advice("coalescing", f"{cause}, since neighbours are {stride:,} bytes apart.", remedy)


def _conflict(access: Access) -> Advice:
    cause = f"The {_name(access)} has a {_number(access.conflict_ways)}-way bank conflict: "
    if access.stride is None:
        cause += "its addresses are scattered, and some fall into the same bank."
        remedy = "Some of that is the price of indexing by data. Fewer such accesses will help."
        return Advice("banks", cause, remedy)
    if access.stride > access.width:
        cause += f"neighbouring items are {access.stride:,} bytes apart, so they share banks."
    else:
        cause += "a warp covers several rows of the array, which start in the same banks."
    remedy = (
        "Let neighbouring items use neighbouring words. If they go down a column, add a spare "
        "element to each row."
    )
    return Advice("banks", cause, remedy)


def _contended(access: Access, counts: Counts) -> Advice:
    if access.space == "local" or (access.lanes_per_address or 1) >= 8:
        who = f"{_number(access.lanes_per_address)} lanes of a warp meet on one address"
    else:
        who = "warps from all over the GPU meet on the same few addresses"
    if access.space == "local":
        remedy = "Add up in a private variable or a tree first, or keep several copies to add to."
    elif counts.local_bytes:
        remedy = "Give each group more elements, so that fewer groups come here."
    else:
        remedy = "Combine a group's values in local memory first, and use one atomic for the group."
    return Advice("atomics", f"The {_name(access)} is contended: {who}, and take turns.", remedy)


def _idle(active: float, counts: Counts) -> Advice:
    items = math.prod(counts.group)
    cause = f"This line keeps only {_number(active * WARP)} of a warp's 32 lanes busy"
    if active > 0.9 * items / (counts.warps_per_group * WARP):
        remedy = "Use a multiple of 32 items, such as 128 or 256."
        return Advice("divergence", f"{cause}, since the work-group's size is {items}.", remedy)
    remedy = (
        "Let the items that take one branch be neighbours. If only a few have work here, do more "
        "of it earlier, while all are busy."
    )
    return Advice("divergence", f"{cause}, and the idle ones take just as long.", remedy)


def _waiting(what: str, counts: Counts, occupancy: Occupancy) -> Advice:
    if occupancy.share > 0.5:
        remedy = "Give each item several independent elements, and load them all before using any."
        return Advice("latency", f"Every warp waits for {what}, with nothing else to do.", remedy)
    cause = (
        f"Warps wait for {what}, and a compute unit has only {occupancy.warps} of them to switch "
        "between"
    )
    reason, remedy = {
        "too few groups": (
            f"the launch has only {count(counts.groups, 'work-group')}",
            "Launch more groups, or let each item work on several independent values at once.",
        ),
        "local memory": (
            f"each group takes {counts.local_bytes:,} bytes of local memory",
            "Use smaller tiles, or more items in each group.",
        ),
        "registers": (
            f"each item takes about {counts.registers} registers",
            "Keep fewer private values, or start each load long before its use.",
        ),
    }.get(occupancy.limited_by, ("its work-groups are so small", "Use 128 or 256 items a group."))
    return Advice("occupancy", f"{cause}, since {reason}.", remedy)


def fault_in(access: Access, limit: str, counts: Counts) -> Advice | None:
    """What is wrong with the access itself, if anything. `limit` is where it costs most."""
    if access.space == "private":
        cause = f"`{access.array}` is indexed at run time, so it lies in memory, not in registers."
        remedy = "Index it only in loops of a fixed length, which the compiler can unroll."
        return Advice("registers", cause, remedy)
    if limit == "atomics" or (access.lanes_take_turns and (access.lanes_per_address or 1) >= 3):
        return _contended(access, counts)
    if access.space == "local" and access.waste >= WASTEFUL:
        return _conflict(access)
    # A few addresses that whole rows of the warp share are served at once, in whatever sectors.
    # Nor does main memory notice if the next requests use the rest of the same sectors.
    is_made_up_for = limit == "memory" and access.fetched_sectors < WASTEFUL * (
        access.fewest_sectors or 0
    )
    if access.waste >= WASTEFUL and (access.sectors_per_request or 0) > 4 and not is_made_up_for:
        return _uncoalesced(access, counts)
    return _idle(access.active_lanes, counts) if access.active_lanes <= IDLE else None


def _fetches_again(counts: Counts) -> bool:
    fetched = sum(site.l2_sectors for site in counts.sites if site.access == "load") * SECTOR_BYTES
    return fetched >= WASTEFUL * sum(buffer.distinct_read for buffer in counts.buffers)


def for_access(access: Access, limit: str, counts: Counts, occupancy: Occupancy) -> Advice:
    if fault := fault_in(access, limit, counts):
        return fault
    if access.access == "atomic":
        cause = f"The {_name(access)} makes {access.requests:,} requests, with little contention."
        return Advice("atomics", cause, "Let each item or group combine more values first.")
    if limit == "latency":
        return _waiting(f"the {_name(access)}", counts, occupancy)
    sound = f"The {_name(access)} " + (
        "has no bank conflict" if access.space == "local" else "wastes no bandwidth"
    )
    if limit == "memory":
        remedy = "Only fewer bytes can help: use a narrower type, or do more with each value."
        return Advice("roofline", f"{sound}, and keeps main memory busy.", remedy)
    if limit == "l2" and not _fetches_again(counts):
        remedy = "Only fewer bytes can help: use a narrower type, or do more with each value."
        return Advice("roofline", f"{sound}, and each byte passes through L2 only once.", remedy)
    if limit == "l2":
        remedy = "Let a group fetch each value once, and share it through local memory."
        return Advice("tiles", f"{sound}, but the same data comes from L2 many times.", remedy)
    remedy = "Load less often: use each loaded value for more results, or load wider vectors."
    return Advice("registers", f"{sound}, but it makes {access.requests:,} requests.", remedy)


def for_work(work: Work, limit: str, counts: Counts, occupancy: Occupancy) -> Advice:
    active = work.lanes / work.count / WARP
    if active <= IDLE:
        return _idle(active, counts)
    if limit == "l1":
        cause = f"An item needs about {counts.registers} registers, so some values spill to memory."
        return Advice("occupancy", cause, "Keep fewer private values: use a smaller tile.")
    if work.kind == "barrier":
        remedy = "Do more work between barriers, such as several elements for each item."
        return Advice("barriers", "At each barrier a group waits for its slowest warp.", remedy)
    if limit == "latency":
        return _waiting("each result in turn", counts, occupancy)
    if work.kind in _DEAR:
        what, remedy = _DEAR[work.kind]
        return Advice("arithmetic", f"Each {what} takes as long as several additions.", remedy)
    if work.kind == "float":
        remedy = "If the problem needs these operations, any gain must come from the other lines."
        return Advice("roofline", "This is floating-point arithmetic, at its full rate.", remedy)
    remedy = (
        "Make sizes constants so that loops unroll, share each index among more results, and count "
        "with `int`, since `size_t` and `long` cost more."
    )
    return Advice(
        "arithmetic", "The time goes into integer work: indices, tests and loops.", remedy
    )


def for_launch(bound: str, counts: Counts) -> Advice | None:
    """For the limits that no line is to blame for."""
    if bound == "groups":
        cause = f"Starting {counts.groups:,} work-groups takes longer than running them."
        return Advice("occupancy", cause, "Use larger groups, or give each item more to do.")
    if bound == "launch":
        cause = "The kernel is over in less time than it takes to launch."
        return Advice("launches", cause, "Profile a larger size to see what limits the kernel.")
    return None
