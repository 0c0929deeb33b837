"""What every step of this lesson must compute, in NumPy and in double precision."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from opencl_course.reference import Array, Case, Expectation, Outcome

ROUNDOFF = 2.0**-24
DENORMAL = 2.0**-149  # the gap between the smallest floats
DEFAULTS = {"white": 1.0, "amount": 1.8, "power": 0.45, "radius": 3, "bulge": 0.6}
BACKENDS = ("scalar", "simd", "opencl", "mixed")

Parameters = Mapping[str, float]
Answer = tuple[
    Array, Array | float
]  # the values, and how far rounding may take a float32 from them


def gradient(image: Array, given: Parameters) -> Answer:
    height, width = image.shape[:2]
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    spot = np.maximum(1 - 2 * np.hypot(u - 0.5, v - 0.5), 0)
    return np.dstack([u, v, spot]), 8 * ROUNDOFF


def invert(image: Array, given: Parameters) -> Answer:
    return given["white"] - image, 2 * ROUNDOFF * (given["white"] + image)


def saturation(image: Array, given: Parameters) -> Answer:
    grey = (image @ [0.299, 0.587, 0.114])[..., None]
    return grey + given["amount"] * (image - grey), 16 * (ROUNDOFF * image.max() + DENORMAL)


def gamma(image: Array, given: Parameters) -> Answer:
    result = image ** given["power"]
    exponent = np.abs(np.log(np.where(result > 0, result, 1)))
    return result, (6 + 4 * exponent) * ROUNDOFF * result + DENORMAL


def box_mean(image: Array, radius: int) -> Array:
    side = 2 * radius + 1
    padded = np.pad(image, [(radius, radius), (radius, radius), (0, 0)], mode="edge")
    return np.asarray(sliding_window_view(padded, (side, side), axis=(0, 1)).mean(axis=(-2, -1)))


def blur(image: Array, given: Parameters) -> Answer:
    result = box_mean(image, int(given["radius"]))
    return result, (2 * given["radius"] + 1) ** 2 * ROUNDOFF * result + DENORMAL


def rolling_blur(image: Array, given: Parameters) -> Answer:
    # A running sum keeps the rounding errors of the whole line behind it.
    additions = 2 * (image.shape[0] + image.shape[1]) + 4 * given["radius"]
    tolerance = 2 * np.sqrt(additions) * ROUNDOFF * image.max() + 2 * DENORMAL
    return box_mean(image, int(given["radius"])), tolerance


def warp(image: Array, given: Parameters) -> Answer:
    height, width = image.shape[:2]
    dx, dy = np.meshgrid(np.arange(width) - (width - 1) / 2, np.arange(height) - (height - 1) / 2)
    zoom = 1 + given["bulge"] * (2 * np.hypot(dx, dy) / max(width, height) - 1)
    x, y = (width - 1) / 2 + zoom * dx, (height - 1) / 2 + zoom * dy
    framed = np.pad(image, [(1, 1), (1, 1), (0, 0)])
    result = np.zeros_like(image)
    for column in (np.floor(x), np.floor(x) + 1):
        for row in (np.floor(y), np.floor(y) + 1):
            weight = (1 - abs(x - column)) * (1 - abs(y - row))
            place = np.clip(row + 1, 0, height + 1), np.clip(column + 1, 0, width + 1)
            result += weight[..., None] * framed[place[0].astype(int), place[1].astype(int)]
    # Rounding moves the position, the more the larger the picture.
    return result, (8 + 4 * max(width, height)) * ROUNDOFF * image.max() + 4 * DENORMAL


def statistics(image: Array, given: Parameters) -> Answer:
    pixels = image.reshape(-1, 3)
    table = np.array([[pixels.mean(0), pixels.var(0), pixels.min(0), pixels.max(0)]])
    rounded = np.array([1, 1, 0, 0])[:, None]
    return table, rounded * (32 * ROUNDOFF * table + DENORMAL)


def copy(image: Array, given: Parameters) -> Answer:
    return image, 0.0


STEPS: dict[str, Callable[[Array, Parameters], Answer]] = {
    each.__name__: each
    for each in (gradient, invert, saturation, gamma, blur, warp, rolling_blur, statistics, copy)
} | {"plain_blur": blur}


def expect_sameness(outcome: Outcome) -> Iterator[Expectation]:
    for hazard in ("contraction", "division", "fast_math", "denormals", "library_pow", "nan"):
        yield Expectation(f"{hazard}, with care", outcome.record[hazard][1], 0)
    image = outcome.arrays["input"]
    in_order = np.cumsum(image, axis=1, dtype=np.float32)[:, -1]
    lanes = [np.cumsum(image[:, i::8], axis=1)[:, -1] for i in range(min(8, image.shape[1]))]
    differing = (in_order != np.cumsum(lanes, axis=0)[-1]).any(axis=1).sum()
    yield Expectation("sum_order", outcome.record["sum_order"], [differing, 0])


def expect(
    picture: Array, given: Parameters, as_bytes: bool, outcome: Outcome
) -> Iterator[Expectation]:
    image = outcome.arrays["input"].astype(np.float64)
    yield Expectation("the input", image, picture, 4 * ROUNDOFF * picture + DENORMAL)
    if outcome.step == "sameness":
        yield from expect_sameness(outcome)
        return
    values, tolerance = STEPS[outcome.step](image, DEFAULTS | dict(given))
    if as_bytes and outcome.step != "statistics":
        values, tolerance = np.clip(values, 0, 1), tolerance + 0.5 / 255 + 4 * ROUNDOFF
    yield Expectation("the result", outcome.arrays["output"], values, tolerance)
    hashes = {outcome.record.get(f"{name}_hash") for name in BACKENDS} - {None}
    if "backend" in outcome.record:
        yield Expectation("the number of different hashes", len(hashes), 1)


def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
    def case(
        width: int, height: int, scale: float = 1, pixels: str = "float", **given: float
    ) -> Case:
        picture = rng.integers(0, 256, (height, width, 3), dtype=np.uint8)
        path = folder / f"{width}x{height}.npy"
        np.save(path, picture)
        arguments = ["--input", str(path), "--scale", str(scale), "--pixels", pixels]
        if given:
            arguments += ["--parameters", ",".join(f"{name}={x}" for name, x in given.items())]
        check = partial(expect, picture / 255 * scale, given, pixels == "8bit")
        return Case(f"{width}x{height} " + " ".join(arguments[2:]), arguments, check)

    yield case(1, 1)
    yield case(263, 131)  # several tiles, and two pieces of a reduction
    yield case(17, 23, radius=15, white=0.75, amount=0.3, power=2.2, bulge=-0.4)
    yield case(37, 19, scale=1e-38)
    yield case(131, 35, pixels="8bit")
