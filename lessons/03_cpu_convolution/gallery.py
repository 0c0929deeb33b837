"""Draws each named filter on both sample pictures: python3 gallery.py OUTPUT.png"""

import argparse
import io
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "common" / "python"))

from opencl_course import bootstrap, build, errors, files, lessons, paths, runner

LESSON = Path(__file__).resolve().parent.name
PICTURES = ["tux.png", "camera.png"]
FILTERS = [
    ["identity", "box:9", "gaussian:15", "motion_blur:21"],
    ["sharpen", "horizontal_gradient", "vertical_gradient", "emboss"],
]


def filter_picture(picture: str, name: str, output: Path) -> None:
    source = paths.ROOT / "data" / "pictures" / picture
    flags = ["--input", str(source), "--filter", name, "--border", "clamp", "--repeat", "1"]
    run = runner.run_lesson(lessons.find_lesson(LESSON), [*flags, "--output", str(output)])
    if run.exit_code != 0:
        raise errors.CourseError(f"{name} failed on {picture}. {run.stderr}".strip())


def main(argv: list[str]) -> int:
    # Only now: launch() has switched to the interpreter that has them.
    import numpy as np
    from matplotlib.figure import Figure
    from PIL import Image

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output = parser.parse_args(argv).output
    build.ensure_built([LESSON])

    rows = [(picture, names) for picture in PICTURES for names in FILTERS]
    figure = Figure(figsize=(8, 8.8), dpi=100, layout="constrained")
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.npy"
        for (picture, names), row in zip(rows, figure.subplots(len(rows), 4), strict=True):
            for name, axes in zip(names, row, strict=True):
                filter_picture(picture, name, result)
                axes.imshow(np.load(result), cmap="gray", vmin=0, vmax=255)
                axes.set_title(name, size=10)
                axes.set_axis_off()
    coloured, grey = io.BytesIO(), io.BytesIO()
    figure.savefig(coloured, format="png")
    Image.open(coloured).convert("L").save(grey, "png", optimize=True)  # a third of the size
    files.write_atomically(output, grey.getvalue())
    return 0


if __name__ == "__main__":
    sys.exit(bootstrap.launch("gallery"))
