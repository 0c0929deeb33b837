"""Lesson 17 from the command line: files in and out, bad input, and checks that can fail."""

import numpy as np
import pytest
from opencl_course.runner import run_lesson
from PIL import Image


@pytest.fixture
def run(built_lesson, tmp_path):
    """`run("--step median", values)` passes the array as --input. OUT/ stands for tmp_path."""

    def run_with(flags, array=None):
        words = [word.replace("OUT", str(tmp_path)) for word in flags.split()]
        if array is not None:
            np.save(tmp_path / "input.npy", np.asarray(array, np.float32))
            words += ["--input", str(tmp_path / "input.npy")]
        return run_lesson(built_lesson("17"), ["--repeat", "1", *words])

    return run_with


def test_median_finds_every_rank_of_extreme_values(run):
    largest = np.finfo(np.float32).max
    values = np.float32([largest, -largest, 0, -0.0, 1e-45, -1e-45, 1 / 3, 1 / 3, -7, 1e-39, 2])
    done = run(f"--step median --set k={','.join(map(str, range(len(values))))}", values)
    assert [record["result"] for record in done.records] == np.sort(values).tolist()
    assert max(record["passes"] for record in done.records) <= 33


@pytest.mark.parametrize(
    "sites",
    [
        [[3.5, 4.5], [9.5, 4.5], [3.5, 4.5], [6.5, 20.5]],  # ties go to the first site
        [[-3000, 10], [20, 3000], [3020, 20]],  # all far off the picture
    ],
)
def test_voronoi_writes_the_index_of_the_nearest_site(run, tmp_path, sites):
    assert run("--step voronoi --size 37x23 --output OUT/ids.npy", sites).exit_code == 0
    y, x = np.indices((23, 37))[..., None] + 0.5
    site_x, site_y = np.transpose(sites)
    expected = ((x - site_x) ** 2 + (y - site_y) ** 2).argmin(axis=-1)
    assert np.array_equal(np.load(tmp_path / "ids.npy"), expected)


def test_occlusion_finds_hidden_balls_and_the_one_collision(run):
    [record] = run("--step occlusion --size 256x160").records
    assert record["colliding"] == [1]
    assert 6 in record["hidden"]  # straight behind the large ball
    assert not {0, 1, 11} & set(record["hidden"])


def test_any_work_group_gives_the_same_picture(run, tmp_path):
    for name, local in (("a", "1,1"), ("b", "3,16")):
        flags = f"--step scene --size 90x70 --local {local} --output OUT/{name}.npy"
        assert run(flags).exit_code == 0
    assert np.array_equal(np.load(tmp_path / "a.npy"), np.load(tmp_path / "b.npy"))


def test_each_stage_has_a_picture_of_its_own(run, tmp_path):
    assert run("--step scene --size 96x60 --pictures OUT/stages").exit_code == 0
    stages = [Image.open(path) for path in (tmp_path / "stages").glob("scene_*.png")]
    assert {picture.size for picture in stages} == {(96, 60)}
    assert len({picture.tobytes() for picture in stages}) == 6


def test_an_effect_reads_the_finished_scene(run, tmp_path):
    (tmp_path / "negative.cl").write_text(
        "Fragment fragment_program(Fragment f, Texture a, Texture b, float4 u) {"
        "f.colour = 1 - look_up(a, f.coordinates, false); return f; }"
    )
    assert run("--step scene --size 96x60 --effect OUT/negative.cl --pictures OUT").exit_code == 0
    plain, negative = (np.array(Image.open(tmp_path / f"scene{n}.png")) for n in ("", "_effect"))
    assert np.array_equal(negative, 255 - plain)


@pytest.mark.parametrize(
    ("flags", "array", "words"),
    [
        ("--step median", [1, np.nan], "entry 1"),
        ("--step median", [np.inf], "finite"),
        ("--step median", [], "0 entries"),
        ("--step median", [[1, 2]], "1-D"),
        ("--step median --set k=2", [1, 2], "from 0 to 1"),
        ("--step median --set k=-1", [1, 2], "cannot be '-1'"),
        ("--step median --output OUT/x.png", [1], "no picture"),
        ("--step voronoi", [[1, 2, 3]], "nx2"),
        ("--step voronoi", np.zeros((0, 2)), "0 entries"),
        ("--step voronoi", [[1, 2], [1e30, 0]], "entry 1"),
        ("--size 16385x2", None, "16384"),
        ("--count 0", None, "--count"),
    ],
)
def test_bad_input_is_refused(run, flags, array, words):
    done = run(flags, array)
    assert done.exit_code == 2
    assert words in done.stderr


def test_every_step_fails_with_a_faulty_pipeline(run, edit_kernel):
    # The same fault for all, since each edit costs a compilation for every program.
    edit_kernel(
        "kernels/pipeline/bin.cl",
        "lists[starts[tile] + place] = i;",
        "lists[starts[tile] + place] = 0;",
    )
    done = run("--size 40x30")
    assert done.exit_code == 1
    assert [record["status"] for record in done.records] == ["failed"] * 9
