"""Convolution in NumPy, exact to the bit, and the cases on which every step is verified."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from opencl_course.reference import Array, Case, Cases, Expectation, Outcome


def convolve(
    picture: Array, weights: Array, border: str = "valid", rounding: str = "truncate"
) -> Array:
    """Adds one shifted, scaled copy of the picture for each weight, in float32 and in order."""
    filter_height, filter_width = weights.shape
    if border != "valid":
        margins = [(side // 2, (side - 1) // 2) for side in weights.shape]
        picture = np.pad(picture, margins, "edge" if border == "clamp" else "constant")
    height, width = picture.shape[0] - filter_height + 1, picture.shape[1] - filter_width + 1
    pixels = picture.astype(np.float32)
    sums = np.zeros((height, width), np.float32)
    with np.errstate(over="ignore", invalid="ignore"):
        for (ky, kx), weight in np.ndenumerate(weights.astype(np.float32)):
            sums += pixels[ky : ky + height, kx : kx + width] * weight
    if rounding == "nearest":
        sums += np.float32(0.5)
    return np.asarray(np.clip(np.nan_to_num(sums), 0, 255).astype(np.uint8))


@dataclass(frozen=True)
class Sample:
    """A size of picture, a filter and the rules."""

    width: int
    height: int
    weights: Array | tuple[int, int]  # the weights, or the width and height of random ones
    border: str = "valid"
    rounding: str = "truncate"
    name: str = ""  # if --filter knows these weights by a name


def _picture(width: int, height: int, rng: np.random.Generator) -> Array:
    """Noise with a flat patch, where a blur's sum lies so near a whole number that one wrong
    rounding shows."""
    picture = rng.integers(0, 256, (height, width), dtype=np.uint8)
    patch = picture[height // 2 :, width // 2 :]
    patch[:] = picture[height // 2 + np.arange(len(patch)) // 6 * 6, :1]
    return picture


def random_weights(width: int, height: int, rng: np.random.Generator) -> Array:
    """Signed, adding up to 1, and strong enough to push some sums below 0 and above 255."""
    weights = rng.uniform(-1.5, 1.5, (height, width)) / np.sqrt(width * height)
    return np.asarray(weights - weights.mean() + 1 / weights.size)


def _expect(
    expected: Array, tolerances: Mapping[str, int], outcome: Outcome
) -> Iterator[Expectation]:
    yield Expectation("output", outcome.arrays["output"], expected, tolerances.get(outcome.step, 0))


def convolution_cases(
    samples: Iterable[Sample], tolerances: Mapping[str, int] | None = None
) -> Cases:
    """`tolerances` gives the grey levels by which a step may differ. Others must be exact."""

    def cases(folder: Path, rng: np.random.Generator) -> Iterator[Case]:
        for number, sample in enumerate(samples):
            picture = _picture(sample.width, sample.height, rng)
            given = sample.weights
            weights = random_weights(*given, rng) if isinstance(given, tuple) else given
            weights = weights.astype(np.float32)
            picture_path, filter_path = folder / f"{number}.npy", folder / f"{number}.txt"
            np.save(picture_path, picture)
            np.savetxt(filter_path, weights, "%.9g")

            arguments = ["--input", str(picture_path), "--filter", sample.name or str(filter_path)]
            arguments += ["--border", sample.border, "--rounding", sample.rounding]
            filter_name = sample.name or f"{weights.shape[1]}x{weights.shape[0]}"
            label = (
                f"{sample.width}x{sample.height} {filter_name} {sample.border} {sample.rounding}"
            )
            expected = convolve(picture, weights, sample.border, sample.rounding)
            yield Case(label, arguments, partial(_expect, expected, tolerances or {}))

    return cases
