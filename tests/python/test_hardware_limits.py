"""Lesson 08's probes notice skipped work, and the roofline puts steps where they belong."""

import numpy as np
import pytest
from opencl_course.benchmark import plots
from opencl_course.benchmark.plots import roofs
from opencl_course.benchmark.results import STEPS, Results
from opencl_course.runner import run_lesson

SMALL = ["--device", "cpu", "--size", "64", "--repeat", "1"]


def results_of(records, ladders=None, device_type="cpu"):
    lessons = [
        {"lesson": name, "ladder": (ladders or {}).get(name, ""), "cases": [""]}
        | {"steps": [record["step"] for record in records if record["lesson"] == name]}
        for name in dict.fromkeys(record["lesson"] for record in records)
    ]
    device = {"device": records[0]["device"], "device_type": device_type}
    placed = [record | {"series": STEPS, "case": "", "arguments": ""} for record in records]
    return Results({}, [device], lessons, placed)


@pytest.mark.parametrize(
    ("step", "file", "old", "new"),
    [
        ("latency", "latency", "hop = 0", "hop = 1"),
        ("bandwidth", "bandwidth", "part * length + at", "at"),
        ("stride", "stride", ") * stride]", ")]"),
        ("banks", "banks", "* stride %", "%"),
        ("peak_float", "peak", "i = 0", "i = 1"),
        ("divergence", "divergence", "item / run", "item / 128"),
        ("launch", "launch", "ticks[launch] =", "if (launch != 37) ticks[launch] ="),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_a_short_cut_fails_and_has_no_speed(built_lesson, edit_kernel, step, file, old, new):
    lesson = built_lesson("08")
    edit_kernel(f"kernels/limits/{file}.cl", old, new)
    run = run_lesson(lesson, [*SMALL, "--step", step])
    assert run.exit_code == 1
    assert run.records[0]["reason"].startswith("at " + run.records[0]["x_name"])
    assert not run.records[0].keys() & {"ms", "most"}
    assert run.records[0]["y"] == []


@pytest.mark.parametrize("flags", [["--size", "100"], ["--size", "8"], ["--rounds", "0"]])
def test_bad_flags_are_refused(built_lesson, flags):
    run = run_lesson(built_lesson("08"), flags)
    assert run.exit_code == 2
    assert flags[0] in run.stderr


def test_every_probe_is_plotted_and_the_roofs_are_its_measurements(built_lesson):
    lesson = built_lesson("08")
    records = run_lesson(lesson, [*SMALL, "--rounds", "3"]).records
    passed = {record["step"]: record for record in records if record["status"] == "passed"}
    results = results_of(records)

    figures = lesson.load_module("plots.py").figures(results)
    assert {axes.get_title("left") for _, each in figures for axes in each.axes} == passed.keys()
    measured = roofs.roofs_of(results)
    assert measured.bandwidth == passed["bandwidth"]["y"][-1]
    assert measured.peaks["float32"] == passed["peak_float"]["most"]


def test_steps_stand_at_their_compulsory_intensity(built_lesson):
    def run(name, *arguments):
        return run_lesson(built_lesson(name), ["--repeat", "1", *arguments]).records

    records = run("09", "--size", "24", "--step", "double", "--step", "float")
    records += run("03", "--size", "40x30", "--filter", "box:3", "--border", "clamp")
    ladders = {records[0]["lesson"]: "matmul", records[-1]["lesson"]: "convolution"}

    results = results_of(records, ladders)
    double, single = roofs.placed_steps(results, "matmul")
    assert (double.intensity, double.precision) == (24 / 12, "float64")
    assert (single.intensity, single.precision) == (24 / 6, "float32")
    assert single.rate == pytest.approx(records[1]["rate"])
    assert [step.intensity for step in roofs.placed_steps(results, "convolution")] == [17 / 2]
    assert not roofs.placed_steps(results_of(records, ladders, "gpu"), "convolution")
    assert plots.roofline(results) is None  # nothing has measured the roofs


def test_labels_keep_their_distance_and_move_only_if_they_must():
    heights = roofs.spread_out([0.2, 0.5, 0.5, 0.5, 0.99, 0.99], 0.05)
    assert np.allclose(heights, [0.2, 0.45, 0.5, 0.55, 0.9, 0.95])
