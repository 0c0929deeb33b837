"""Accuracy against speed: what each step pays for its rate."""

from collections.abc import Iterator

from matplotlib.figure import Figure
from opencl_course.benchmark.plots import style
from opencl_course.benchmark.results import Results, is_timed

Point = tuple[str, float, float]  # label, TFLOP/s, error


def libraries(results: Results, size: str, flop: float) -> list[Point]:
    """The peers that ran the same product as the steps."""
    sides = [each["theirs"] for each in results.comparisons if each["size"] == size]
    named = {side["label"]: side for side in sides if is_timed(side)}
    return [(label, flop / side["ms"] * 1e-9, side["error"]) for label, side in named.items()]


def figures(results: Results) -> Iterator[tuple[str, Figure]]:
    records = [r for r in results.steps(results.lessons[0]["lesson"]) if is_timed(r)]
    if len(records) < 2:
        return
    size, flop = records[0]["size"], records[0]["rate"] * records[0]["ms"] * 1e6
    ours = [(r["step"], r["rate"] * 1e-3, r["error"]) for r in records]
    theirs = libraries(results, size, flop)

    figure = style.new_figure(results, "Accuracy against speed", size, 7.5, 4)
    axes = figure.subplots()
    for points, colour, marker in ((ours, style.BLUE, "o"), (theirs, style.ORANGE, "s")):
        for label, rate, error in points:
            axes.plot(rate, error, marker, color=colour, markersize=8)
            offset = (0, 9 if points is theirs else -17)  # our steps share one error with a peer
            axes.annotate(
                label, (rate, error), offset, textcoords="offset points", ha="center", color=colour
            )
    axes.set(xscale="log", yscale="log", xlabel="TFLOP/s (more is faster)")
    axes.set_ylabel("relative error against float64 (less is better)")
    axes.margins(0.12, 0.15)
    style.plain_log_ticks(axes.xaxis, max(p[1] for p in ours) / min(p[1] for p in ours))
    style.tidy(axes, "both")
    yield "accuracy", figure
