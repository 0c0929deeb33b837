"""report.html, --compare, and the result files of the Pawsey course."""

import base64
import json
import math
from html.parser import HTMLParser

import pytest
from opencl_course.benchmark import Results, cli, pawsey
from opencl_course.benchmark.report.sides import ratio
from opencl_course.errors import CourseError

ODD_NAME = '<b id="x">R&D</b> $\\card$'


class Report(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.addresses, self.rows, self.in_cell = set(), [], [], False
        self.feed((folder / "report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, text):
        if self.in_cell:
            self.rows[-1][-1] += text.replace("\N{MULTIPLICATION SIGN}", "x")


def saved(path, times, size=10, rated=True):
    """`times` gives each step's milliseconds, or None if it failed."""
    device = {"device": ODD_NAME, "device_index": 0, "device_type": "gpu", "driver": "1"}
    place = {"lesson": "90_toy", "series": "steps", "case": "", "arguments": "", "stamp": ""}
    records = []
    for step, ms in times.items():
        outcome = {"status": "passed", "ms": ms} if ms else {"status": "failed", "reason": "<i>"}
        rate = {"rate": size / ms, "rate_unit": "GB/s"} if ms and rated else {}
        records.append({**place, **device, **outcome, **rate, "step": step, "size": str(size)})
    lesson = {"lesson": "90_toy", "title": "<i>Toy", "ladder": "", "compare_steps": True}
    lesson |= {"columns": [], "cases": [""], "steps": list(times)}
    run = {"date": "2025-01-01", "command": "x", "quick": True, "machine": {}}
    Results(run, [device], [lesson], records).save(path)
    return str(path)


def pawsey_file(path, **changes):
    entry = {"local0": [1, 2], "local1": [4, 8, 16], "local2": [1]}
    slow = {**entry, "times_ms": [9, 8, 4, 7, 6, math.nan]} | changes
    fast = {**entry, "times_ms": [3, 3, 3, 2, 3, math.nan]}
    never = {**entry, "times_ms": [math.nan] * 6}
    path.write_text(json.dumps({"A (x) (CPU)[0]": slow, "A (x) (GPU)[1]": fast, "B (GPU)": never}))
    return path


def test_the_report_holds_its_plots_and_names_stay_text(tmp_path):
    file = saved(tmp_path / "a.json", {ODD_NAME: 2.0, "wrong": None})
    assert cli.main(["--plot", file, "--output", str(tmp_path)]) == 0
    report = Report(tmp_path)
    assert not report.tags & {"b", "i", "script"}
    assert ["Device", ODD_NAME] in report.rows
    assert [ODD_NAME, "2.00", "5.00", "1.00x"] in report.rows
    assert [ODD_NAME, "90_toy", "wrong", "10", "<i>"] in report.rows
    [picture] = [address for address in report.addresses if not address.startswith("#")]
    plot = (tmp_path / "gpu_90_toy_steps.png").read_bytes()
    assert base64.b64decode(picture.removeprefix("data:image/png;base64,")) == plot


def test_compare_lines_up_steps_by_name(tmp_path, output_dir):
    a = saved(tmp_path / "a.json", {ODD_NAME: 4.0, "wrong": 1.0, "old": 1.0})
    b = saved(tmp_path / "b.json", {"new": 5.0, "wrong": None, ODD_NAME: 2.0})
    assert cli.main(["--compare", a, b]) == 0
    report = Report(output_dir / "compare")
    assert not report.tags & {"b", "i"}
    assert report.rows[-5:] == [
        ["Step", "A", "B", "B/A"],
        [ODD_NAME, "2.50 GB/s", "5.00 GB/s", "2.00x"],
        ["wrong", "10.0 GB/s", "failed", ""],
        ["old", "10.0 GB/s", "not run", ""],
        ["new", "not run", "2.00 GB/s", ""],
    ]


@pytest.mark.parametrize(("rated", "ending"), [(True, "4.00x*"), (False, "2.00 ms")])
def test_times_of_different_sizes_are_never_compared(tmp_path, capsys, rated, ending):
    a = saved(tmp_path / "a.json", {"only": 1.0}, 10, rated)
    b = saved(tmp_path / "b.json", {"only": 2.0}, 80, rated)
    assert cli.main(["--compare", a, b, "--no-plots"]) == 0
    [row] = [line for line in capsys.readouterr().out.splitlines() if line.startswith("only")]
    assert row.endswith(ending)


def test_a_small_ratio_keeps_its_digits():
    gpu, cpu = ({"status": "passed", "ms": ms} for ms in (1, 800))
    assert ratio(cpu, gpu).startswith("0.00125")


def test_a_pawsey_file_gives_each_steps_best_shape(tmp_path):
    cpu, gpu, other = pawsey.read(pawsey_file(tmp_path / "p.json")).by_device()
    best = [(r["ms"], r["local"]) for side in (cpu, gpu) for r in side.select(series="steps")]
    assert best == [(4, [1, 16, 1]), (2, [2, 4, 1])]
    assert [r["local"] for r in cpu.select(status="skipped")] == [[2, 16, 1]]
    assert not other.select(status="passed")


def test_a_pawsey_file_is_compared_beside_ours(tmp_path):
    files = saved(tmp_path / "a.json", {"only": 1.0}), str(pawsey_file(tmp_path / "p.json"))
    assert cli.main(["--compare", *files, "--output", str(tmp_path)]) == 0
    rows = Report(tmp_path).rows
    assert ["only", "10.0 GB/s"] in rows
    assert ["A (x)", "4.00 ms", "2.00 ms", "2.00x", "not run", ""] in rows


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [({"times_ms": [1]}, "1 times for 6 shapes"), ({"local0": "all"}, "local0 cannot be")],
)
def test_a_damaged_pawsey_file_is_named(tmp_path, changes, complaint):
    with pytest.raises(CourseError, match=f"p.json is damaged: .*{complaint}"):
        cli.main(["--compare", str(pawsey_file(tmp_path / "p.json", **changes))])
