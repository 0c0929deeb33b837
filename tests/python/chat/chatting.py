"""Inputs and checks for the tests of lesson 20's chat.py."""

import json
import os

import checkpoints
import numpy as np
import pytest
from chat_app.engine import Sampling, started_engine
from chat_app.plan import Request, make_plan
from checkpoints import TINY, random_weights
from opencl_course import paths
from opencl_course.errors import CourseError

LESSON = paths.ROOT / "lessons/20_language_model"
PROMPT = "Héllo, 世界"
PROMPT_IDS = list(PROMPT.encode())
WEIGHTS = random_weights(TINY)
slow = pytest.mark.model  # left to `make modelcheck`
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, links or a shell")


def record_of(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_refused(done, exit_code, *words):
    assert (done.returncode, done.stdout) == (exit_code, ""), done.stderr
    assert "Traceback" not in done.stderr
    assert all(word in done.stderr for word in words), done.stderr


def refusal(folder, prompt=PROMPT, tokens=4):
    with pytest.raises(CourseError) as caught:
        make_plan(Request(str(folder), prompt, tokens))
    assert caught.value.exit_code == 2
    return str(caught.value)


def assert_logits(plan, config, weights, half=False):
    """After the prompt, and after one more token, which takes the kernels for decoding."""
    with started_engine() as engine:
        engine.load(plan, "", Sampling(), half)
        engine.feed(PROMPT_IDS)
        found = [engine.logits()]
        engine.feed([65])
        found.append(engine.logits())
    expected = checkpoints.logits(config, weights, [*PROMPT_IDS, 65])[-2:]
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-4)
