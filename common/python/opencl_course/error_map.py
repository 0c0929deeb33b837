"""Draws where a result is wrong, since the pattern often names the fault."""

import io
from pathlib import Path

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from opencl_course.files import write_atomically
from opencl_course.reference import Array

_KINDS = {"right": "#e8e8e8", "wrong": "#d55e00", "NaN, or never written": "#0072b2"}
_LARGEST_SIDE = 300
_ROW_LENGTH = 64


def _as_grid(values: Array) -> Array:
    """Two dimensions. A vector is wrapped into rows, and the last row filled with NaN."""
    values = values.astype(np.float64)
    if values.ndim >= 2:
        return values.reshape(values.shape[0], -1)
    flat = values.ravel()
    return np.pad(flat, (0, -flat.size % _ROW_LENGTH), constant_values=np.nan).reshape(
        -1, _ROW_LENGTH
    )


def _shrink_keeping_worst(kinds: Array) -> Array:
    """Plain resampling could drop the one wrong element."""
    for axis, side in enumerate(kinds.shape):
        starts = np.arange(0, side, -(-side // _LARGEST_SIDE))
        kinds = np.fmax.reduceat(kinds, starts, axis=axis)
    return kinds


def draw_error_map(path: Path, title: str, actual: Array, expected: Array, wrong: Array) -> None:
    kinds = _as_grid(wrong * (1 + (actual != actual)))
    reference = _as_grid(expected)
    finite = reference[np.isfinite(reference)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.0, 1.0)
    extent = (-0.5, kinds.shape[1] - 0.5, kinds.shape[0] - 0.5, -0.5)

    figure = Figure(figsize=(11, 4.2), layout="constrained")
    figure.suptitle(title, parse_math=False)
    axes = figure.subplots(1, 3, sharex=True, sharey=True)
    for axis, grid in zip(axes, (reference, _as_grid(actual)), strict=False):
        axis.imshow(grid, vmin=low, vmax=high, aspect="auto", interpolation="nearest")
    axes[2].imshow(
        _shrink_keeping_worst(kinds),
        cmap=ListedColormap(list(_KINDS.values())),
        vmin=0,
        vmax=2,
        extent=extent,
        aspect="auto",
        interpolation="nearest",
    )
    is_grid = wrong.ndim >= 2
    for axis, name in zip(axes, ("expected", "computed", "errors"), strict=True):
        axis.set(title=name, xlabel="column" if is_grid else f"index % {_ROW_LENGTH}")
        axis.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axis.yaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes[0].set_ylabel("row" if is_grid else f"index / {_ROW_LENGTH}")
    patches = [Patch(color=colour, label=kind) for kind, colour in _KINDS.items()]
    axes[2].legend(handles=patches, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    write_atomically(path, picture.getvalue())
