"""Lesson 20's chat.py on a tiny checkpoint: its text, its sampling and its messages."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import checkpoints
import numpy as np
import pytest
from chat_app.engine import TARGET, Sampling, started_engine
from chat_app.plan import Request, make_plan
from chat_app.text import Tokenizer
from chatting import (
    LESSON,
    PROMPT,
    PROMPT_IDS,
    WEIGHTS,
    assert_refused,
    posix_only,
    record_of,
    refusal,
    slow,
)
from checkpoints import END, TINY, random_weights, write_checkpoint
from opencl_course import paths
from opencl_course.errors import CourseError


def test_greedy_tokens_as_json_and_as_text(chat, tiny):
    expected = checkpoints.greedy(TINY, WEIGHTS, PROMPT_IDS, 20)
    assert len(set(expected)) > 3
    text = bytes(each for each in expected if each != END).decode(errors="replace")
    record = record_of(chat(tiny, "--tokens", 20, "--json"))
    assert (record["version"], record["token_ids"], record["text"]) == (1, expected, text)
    assert (record["prompt_token_ids"], record["stopped"]) == (PROMPT_IDS, "length")

    done = chat(tiny, "--tokens", 20, env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout == f"{PROMPT}{text}\n".replace("\r", "\n")
    assert "20 new tokens" in done.stderr


def test_a_character_that_spans_tokens_comes_out_whole(tiny):
    tokenizer = Tokenizer(tiny / "tokenizer.json")
    pieces = list(tokenizer.stream([65], "é😀!".encode()))
    assert pieces == ["", "é", "", "", "", "😀", "!", ""]
    # A stray byte, a token that only pads the vocabulary, the end, and half a character.
    assert "".join(tokenizer.stream([65], [0xFF, 66, 300, END, 0xC3])) == "\ufffdB\ufffd"


@slow
def test_the_end_of_the_text_stops_it(chat, tmp_path):
    expected = checkpoints.greedy(TINY, WEIGHTS, PROMPT_IDS, 8)
    folder = write_checkpoint(tmp_path / "model", TINY | {"eos_token_id": expected[3]}, WEIGHTS)
    record = record_of(chat(folder, "--tokens", 8, "--json"))
    assert record["token_ids"] == expected[: expected.index(expected[3]) + 1]
    assert record["stopped"] == "end_of_text"
    assert record_of(chat(folder, "--tokens", 8, "--json", "--ignore-end"))["token_ids"] == expected


def draws(folder, sampling, count):
    with started_engine() as engine:
        engine.load(make_plan(Request(str(folder), PROMPT, 1)), "", sampling, False)
        engine.feed(PROMPT_IDS)
        return [engine.choose() for _ in range(count)]


@pytest.mark.parametrize(("temperature", "top_k"), [(0.4, 4), (2.0, 0), (1e-320, 1000)])
def test_draws_follow_the_softmax(tiny, temperature, top_k):
    scores = checkpoints.logits(TINY, WEIGHTS, PROMPT_IDS)[-1]
    best = np.argsort(-scores)[: top_k or None]
    with np.errstate(over="ignore"):
        chances = np.exp((scores[best] - scores.max()) / temperature)
    counts = Counter(draws(tiny, Sampling(temperature, top_k, seed=1), 2000))
    assert counts.keys() <= set(best)
    # Kolmogorov and Smirnov's distance: a right sampler passes with 999 seeds in 1,000.
    distance = np.cumsum([counts[token] / 2000 for token in best] - chances / chances.sum())
    assert abs(distance).max() < 1.95 / np.sqrt(2000)


@slow
def test_a_seed_repeats_a_text(chat, tiny):
    first = record_of(chat(tiny, "--json", "--top-k", 50))
    again, other = (
        record_of(chat(tiny, "--json", "--top-k", 50, "--seed", first["seed"] + step))
        for step in (0, 1)
    )
    assert first["token_ids"] == again["token_ids"] != other["token_ids"]
    assert len(first["token_ids"]) == TINY["n_positions"] - len(PROMPT_IDS)


def test_the_limits_of_the_context(tiny):
    assert make_plan(Request(str(tiny), "x" * 47)).new_tokens == 1
    assert make_plan(Request(str(tiny), "x" * 40, 8)).config.context == 48
    assert "has 48 tokens, and the model's context holds 48" in refusal(tiny, "x" * 48, 1)
    assert "Try --tokens 8" in refusal(tiny, "x" * 40, 9)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--prompt", ""], "The prompt is empty"),
        (["--tokens", -1], "--tokens is -1"),
        (["--temperature", "nan"], "--temperature is nan"),
        pytest.param(["--prompt", "caf\udce9"], "not valid", marks=posix_only),
        (["--tokens", 99], "context of 48"),
    ],
)
def test_bad_usage(chat, tiny, flags, says):
    assert_refused(chat(tiny, *flags), 2, says)


def test_no_device(chat, tiny, no_driver):
    assert_refused(chat(tiny, env=no_driver), 3, "OpenCL")


def test_too_little_device_memory(tiny):
    plan = make_plan(Request(str(tiny), PROMPT))
    huge = replace(plan, config=replace(plan.config, width=6144, inner=24576, layers=1000))
    with (
        pytest.raises(CourseError, match=r"memory.*\d|\d.*memory") as caught,
        started_engine() as e,
    ):
        e.load(huge, "", Sampling(), False)
    assert caught.value.exit_code == 3


def test_the_engine_refuses_another_version():
    start = json.dumps({"type": "start", "version": 2}).encode() + b"\n"
    done = subprocess.run([paths.executable(TARGET)], input=start, capture_output=True)
    assert done.returncode == json.loads(done.stdout)["exit_code"] == 2
    assert b"version 1" in done.stdout


@posix_only
@slow
@pytest.mark.parametrize(("ending", "exit_code"), [("Ctrl-C", 130), ("closed pipe", 2)])
def test_it_stops_quietly_and_leaves_no_engine(tmp_path, ending, exit_code):
    config = TINY | {"n_positions": 20_000}
    folder = write_checkpoint(tmp_path / "model", config, random_weights(config))
    command = [sys.executable, LESSON / "chat.py", "--model", folder, "--tokens", "19000"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True) as child:
        assert child.stdout.read(1)  # so the text is streamed, too
        if ending == "Ctrl-C":
            os.killpg(child.pid, signal.SIGINT)
        else:
            child.stdout.close()
        assert child.wait(60) == exit_code
        assert child.stderr.read().strip() == (b"Interrupted." if ending == "Ctrl-C" else b"")
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)


@posix_only
def test_make_passes_a_prompt_as_text(run_command, tmp_path):
    """In a copy of the Makefiles, whose set-up does nothing and whose chat.py shows its flags."""
    lesson = tmp_path / "lessons/20_language_model"
    lesson.mkdir(parents=True)
    (tmp_path / "common/setup").mkdir(parents=True)
    (tmp_path / "common/setup/setup.sh").touch()
    shutil.copy(paths.ROOT / "common/lesson.mk", tmp_path / "common")
    shutil.copy(LESSON / "Makefile", lesson)
    (lesson / "chat.py").write_text("import json, sys\nprint(json.dumps(sys.argv[1:]))")

    def flags(*words):
        command = ["make", "-s", "chat", f"PYTHON={sys.executable}", *words]
        return record_of(run_command(*command, cwd=lesson))

    text = '-it\'s "$5" `touch a` $(shell touch b) $(touch c) ${X #,\\\n\tnaïve 世界; %\\ '
    assert flags(f"PROMPT={text}", f"MODEL={text}") == [f"--prompt={text}", f"--model={text}"]
    assert {file.name for file in lesson.iterdir()} == {"Makefile", "chat.py"}
    assert flags("PROMPT=", "MINE=0") == ["--prompt="]
    assert flags("MINE=1", "DEVICE=a b", "ARGS=--seed 3") == [
        "--mine", "--device", "a b", "--seed", "3",
    ]  # fmt: skip
