"""Turns the frames that this lesson saves with --output into an animated GIF."""

import argparse
import io
import sys
from pathlib import Path

if __name__ == "__main__":  # start again under the interpreter that has NumPy
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "common" / "python"))
    from opencl_course.bootstrap import launch

    sys.exit(launch("animate"))

import numpy as np
from matplotlib import colormaps
from opencl_course.errors import CourseError
from opencl_course.files import write_atomically
from opencl_course.reference import Array
from PIL import Image

SHADES = 15  # few, to keep the file small, and odd, so that still water has one of its own


def read_film(path: Path) -> Array:
    try:
        film = np.load(path)
    except (ValueError, EOFError) as error:
        raise CourseError(f"{path} is not a whole .npy file.") from error
    is_film = isinstance(film, np.ndarray) and film.ndim == 3 and film.dtype.kind == "f"
    if not is_film or film.size == 0:
        raise CourseError(f"{path} is no film: that is floats, frames x height x width.")
    return np.asarray(np.nan_to_num(film))


def pictures(film: Array) -> list[Image.Image]:
    """Crests are red and troughs blue. The wave fades as it spreads, so the first are clipped."""
    limit = 1.5 * np.percentile(np.abs(film[len(film) // 2]), 95) or 1.0
    shades = np.rint((np.clip(film / limit, -1, 1) + 1) / 2 * (SHADES - 1)).astype(np.uint8)
    palette = colormaps["RdBu_r"](np.linspace(0, 1, SHADES), bytes=True)[:, :3]
    frames = [Image.fromarray(frame) for frame in shades]
    for frame in frames:
        frame.putpalette(palette.tobytes())
    return frames


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path, metavar="FILM.npy")
    parser.add_argument("gif", type=Path, metavar="OUT.gif")
    args = parser.parse_args(argv)
    if args.gif.suffix.lower() != ".gif":
        parser.error(f"the second name must end in .gif, and '{args.gif}' does not")
    first, *others = pictures(read_film(args.film))
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=others, duration=90, loop=0)
    write_atomically(args.gif, gif.getvalue())
    print(f"{args.gif} has {len(others) + 1} frames.")
    return 0
