"""chat.py with a student's kernels in the model."""

import shutil
from dataclasses import replace

import checkpoints
import pytest
from chat_app.engine import TARGET
from chat_app.plan import Request, make_plan
from chatting import (
    LESSON,
    PROMPT,
    PROMPT_IDS,
    WEIGHTS,
    assert_logits,
    assert_refused,
    record_of,
    slow,
)
from checkpoints import TINY
from opencl_course import paths


@slow
def test_own_kernels(tiny, tmp_path, run_script, lend_build, oclgrind):
    course = tmp_path / "course"
    ignored = shutil.ignore_patterns("__pycache__")
    for part in ("common/python", "common/exercise", "kernels", "lessons/20_language_model"):
        shutil.copytree(paths.ROOT / part, course / part, ignore=ignored)
    shutil.copy(paths.ROOT / "pyproject.toml", course)
    lend_build(course, TARGET)
    lesson, solutions = course / "lessons" / LESSON.name, paths.ROOT / "solutions" / LESSON.name
    task = lesson / "exercise/task.cl"
    shutil.copy(lesson / "exercise/starter.cl", task)
    for drill in (solutions / "drills").glob("*.cl"):
        (lesson / "drills" / drill.name).unlink(missing_ok=True)

    def chat():
        flags = ("--model", tiny, "--prompt", PROMPT, "--tokens", 8, "--json", "--mine")
        return run_script(lesson / "chat.py", *flags)

    assert_refused(chat(), 1, "not solved any")
    solution = (solutions / "task.cl").read_text()
    task.write_text(solution)
    done = chat()
    assert record_of(done)["token_ids"] == checkpoints.greedy(TINY, WEIGHTS, PROMPT_IDS, 8)
    assert record_of(done)["own_kernels"] == {"add_and_normalise": str(task)}
    assert done.stderr.count("yours: ") == 1 and done.stderr.count("the course's: ") == 3

    task.write_text(solution.replace("+ bias[j]", "- bias[j]"))  # the earlier pass no longer counts
    assert_refused(chat(), 1, "task.cl fails its check", "make check")


OWN_KERNELS = {
    "add_and_normalise": ("task.cl", "+ bias[j]", "- bias[j]"),
    "bias_gelu_residual": ("drills/bias_gelu.cl", "0.5f * v", "0.6f * v"),
    "layer_norm": ("drills/layer_norm.cl", "+ bias[j]", "- bias[j]"),
    "softmax": ("drills/online_softmax.cl", "/ row.sum", "* row.sum"),
}


@slow
@pytest.mark.parametrize("spoiled", [None, *OWN_KERNELS])
def test_the_model_really_runs_each_own_kernel(tiny, tmp_path, spoiled):
    kernels = {}
    for kernel, (file, old, new) in OWN_KERNELS.items():
        text = (paths.ROOT / "solutions" / LESSON.name / file).read_text()
        kernels[kernel] = tmp_path / f"{kernel} é.cl"
        kernels[kernel].write_text(text.replace(old, new) if kernel == spoiled else text)
    plan = replace(make_plan(Request(str(tiny), PROMPT, 2)), kernels=kernels)
    if spoiled is None:
        assert_logits(plan, TINY, WEIGHTS)
    else:
        with pytest.raises(AssertionError, match="Not equal to tolerance"):
            assert_logits(plan, TINY, WEIGHTS)
