"""What every step of this lesson must compute, in NumPy."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from opencl_course.reference import Array, Case, Expectation, Outcome

# (width, height, frames, steps per frame). An odd number of steps leaves the frames in
# alternating buffers.
SCENES = [(1, 1, 1, 1), (65, 3, 2, 2), (257, 131, 7, 5)]
ONE_TIME_STEP = {"timestamps", "warm_up", "binary_cache"}


def simulate(start: Array, stiffness: Array, frames: int, steps_per_frame: int) -> Array:
    """In float32 and in the kernel's order, so the result is the same to the bit."""
    now, past = start.copy(), start.copy()
    inner = np.s_[1:-1, 1:-1]
    film = []
    for _ in range(frames):
        for _ in range(steps_per_frame):
            around = now[1:-1, :-2] + now[1:-1, 2:] + now[:-2, 1:-1] + now[2:, 1:-1]
            pull = around - 4 * now[inner]
            past[inner] = 2 * now[inner] - past[inner] + stiffness[inner] * pull
            now, past = past, now
        film.append(now.copy())
    return np.array(film)


def expect(scene: tuple[int, int, int, int], outcome: Outcome) -> Iterator[Expectation]:
    width, height, frames, steps = scene
    if outcome.step in ONE_TIME_STEP:
        frames = steps = 1
    start, stiffness = outcome.arrays["start"], outcome.arrays["stiffness"]
    yield Expectation("the pond's shape", start.shape, (height, width))
    yield Expectation("the film", outcome.arrays["film"], simulate(start, stiffness, frames, steps))


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    for scene in SCENES:
        width, height, frames, steps = scene
        flags = ["--size", f"{width}x{height}", "--frames", str(frames)]
        flags += ["--steps-per-frame", str(steps)]
        yield Case(f"{frames} frames of {width}x{height}", flags, partial(expect, scene))
