"""The plots and tables that are made from benchmark.py's saved results."""

import json
import re

import pytest
from fake_course import ALL, SWEEP, FakeCourse
from matplotlib.image import imread


@pytest.fixture
def course(tmp_path):
    return FakeCourse(tmp_path / "a course")


def test_plots_and_tables_come_from_saved_files_alone(course):
    course.behave({"devices": ["cpu", "gpu"], "middle": "skipped"})
    course.add_lesson("01_one", {"ladder": "up", "size": 100, "sizes": [50], "sweep": SWEEP})
    rival = {"peer": "rival", "label": "Rival", "step": "slow"}
    comparison = {"step": "picker", "peer": "rival", "target": 5}
    course.add_lesson("02_two", {"ladder": "up", "peers": [rival], "comparisons": [comparison]})
    own = "from matplotlib.figure import Figure\ndef figures(results): yield 'own', Figure()"
    course.write("lessons/01_one/plots.py", own)
    course.measure("--peers", "--device", "gpu")
    course.write("data/runs/gpu.json", course.saved.read_text())
    for executable in (course.root / "build/bin").iterdir():
        executable.unlink()

    course.run("--plot", "data/runs/gpu.json", "--output", "drawn")
    kinds = [f"{n}_{k}" for n in ("01_one", "02_two") for k in ("steps", "sizes", "shapes")]
    assert {path.name for path in (course.root / "drawn").iterdir()} == {"report.html"} | {
        f"gpu_{name}.png" for name in ["up_ladder", "peers", "01_one_own", *kinds]
    }

    course.add_lesson("03_new")
    parts = ["01_one", "ladder up", "peers", "peers 02", "hardware", "03_new"]
    page = course.write("page.md", "".join(f"<!-- results: {p} -->\n<!-- end -->\n" for p in parts))
    course.run("docs", page, script="course.py")
    text = page.read_text(encoding="utf-8").replace("\N{MULTIPLICATION SIGN}", "x")
    assert "| `fast` | 2.00 | 5,000 | 4.00x |\n" in text
    assert "| 02 | `middle` | skipped |  |  |\n" in text
    assert "| Rival | 2.00 | 8.00 | 4.00x | 5.00x | missed |" in text
    assert "| Rival | 2.00 | 8.00 | 4.00x | 1.00e-07 | 1.00e-07 |" in text  # for a chapter
    assert "`python3 benchmark.py --device gpu --peers`" in text
    assert "no results for `03_new`" in text

    saved = json.loads(course.saved.read_text())
    untargeted = saved["comparisons"][0] | {"step": "aimless", "verdict": "no target"}
    del untargeted["target"]
    saved["comparisons"].append(untargeted)
    course.write("data/runs/other.json", json.dumps(saved))
    parts = ["targets other", "targets absent"]
    page = course.write("page.md", "".join(f"<!-- results: {p} -->\n<!-- end -->\n" for p in parts))
    course.run("docs", page, script="course.py")
    text = page.read_text(encoding="utf-8")
    assert "| 02 picker |" in text
    assert "aimless" not in text
    assert f"On {saved['devices'][0]['device']}, " in text
    assert "no results for `targets absent`" in text

    page = course.write("page.md", "<!-- results: run other -->\n<!-- end -->\n")
    course.run("docs", page, script="course.py")
    text = page.read_text(encoding="utf-8")
    assert "aimless" in text
    assert "Verdict" not in text


def test_slides_show_the_chosen_steps_as_svg_too(course):
    course.run("--no-plots")
    course.run("--plot", "--projector", "--svg", "--step", "slow", "--step", "fast")
    (drawing,) = course.output.glob("*_steps_slide.svg")
    words = re.findall(r"<!-- (.*?) -->", drawing.read_text(encoding="utf-8"))
    assert [step for step in ("slow", "middle", "fast") if step in words] == ["slow", "fast"]
    assert imread(drawing.with_suffix(".png")).shape[1] == 1920
    assert "They have: slow" in course.run("--plot", "--step", "absent", expect=2)
    course.run()
    assert not drawing.exists()


def test_plots_of_earlier_results_go_and_other_pictures_stay(course):
    course.run()
    mine = course.write("output/benchmark/mine.png", "")
    course.behave(dict.fromkeys(ALL, "failed"))
    assert len(list(course.output.glob("*.png"))) == 2
    course.run("--fresh", expect=1)
    assert list(course.output.glob("*.png")) == [mine]
