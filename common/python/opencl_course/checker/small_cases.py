"""Chooses among the cases of a spec for Oclgrind, and fits them to it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opencl_course.exercise import Case, Launch

_FEW_ITEMS = 1 << 14
_MOST_ITEMS = 1 << 18
_GROUP_SIDES = {1: (64,), 2: (8, 8), 3: (4, 4, 4)}


def work_items(case: Case) -> int:
    return sum(math.prod(map(int, launch.items)) for launch in case.launches)


def has_few_items(case: Case) -> bool:
    return work_items(case) <= _FEW_ITEMS


def choose(cases: Sequence[Case]) -> list[Case]:
    """Those that Oclgrind can be expected to finish, smallest first."""
    by_size = sorted(cases, key=work_items)
    small = [case for case in by_size if has_few_items(case)]
    return small or [case for case in by_size[:1] if work_items(case) <= _MOST_ITEMS]


def longest_rows(cases: Sequence[Case], done: Sequence[Case]) -> list[Case]:
    """At most one case that is not `done`, in which an array of a fixed size may overflow.

    Of the cases in which an integer argument is largest, it is the last with the fewest work-items.
    """
    largest: dict[str, tuple[int, int]] = {}
    for place, case in enumerate(cases):
        for name, value in case.arguments.items():
            if isinstance(value, np.integer):
                here = int(value), place
                largest[name] = max(largest.get(name, here), here)
    labels = {case.label for case in done}
    places = {place for _, place in largest.values() if cases[place].label not in labels}
    best = sorted(places, key=lambda place: (work_items(cases[place]), -place))
    return [cases[place] for place in best[:1]]


def _with_group(launch: Launch) -> Launch:
    if len(launch.group):
        return launch
    limits = zip(launch.items, _GROUP_SIDES[len(launch.items)], strict=True)
    group = [max(n for n in range(1, most + 1) if side % n == 0) for side, most in limits]
    return replace(launch, group=group)


def with_groups(case: Case) -> Case:
    """Left to choose, Oclgrind makes groups of one item, in which nothing local can race.

    Like a driver, this picks sides that divide the launch.
    """
    return replace(case, launches=[_with_group(launch) for launch in case.launches])
