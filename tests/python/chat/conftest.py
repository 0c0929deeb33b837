"""Fixtures for the tests of lesson 20's chat.py. Nothing is downloaded."""

import pytest
from chat_app.engine import TARGET
from chatting import LESSON, PROMPT, WEIGHTS
from checkpoints import TINY, write_checkpoint
from opencl_course.build import ensure_built


@pytest.fixture(scope="module", autouse=True)
def engine_is_built():
    ensure_built([TARGET])


@pytest.fixture(autouse=True)
def no_real_hub(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hf/hub"))
    monkeypatch.delenv("HF_TOKEN", raising=False)


@pytest.fixture
def tiny(tmp_path):
    return write_checkpoint(tmp_path / "my modèle", TINY, WEIGHTS)


@pytest.fixture
def chat(run_script):
    def run(model, *flags, **options):
        script = LESSON / "chat.py"
        return run_script(script, "--model", model, "--prompt", PROMPT, *flags, **options)

    return run
