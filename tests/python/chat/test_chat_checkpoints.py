"""The checkpoints that chat.py reads, and those that it refuses."""

import json

import checkpoints
import numpy as np
import pytest
from chat_app.plan import Request, make_plan
from chatting import (
    PROMPT,
    PROMPT_IDS,
    WEIGHTS,
    assert_logits,
    assert_refused,
    refusal,
    slow,
)
from checkpoints import END, TINY, random_weights, write_checkpoint


@pytest.mark.parametrize(
    ("settings", "layout"),
    [
        ({}, {"kind": "F16", "prefix": "transformer.", "shards": 3}),
        ({"tie_word_embeddings": False, "layer_norm_epsilon": 0.1}, {"kind": "BF16"}),
        ({"n_inner": 37, "scale_attn_weights": False, "scale_attn_by_inverse_layer_idx": True}, {}),
    ],
    ids=["float16 shards", "bfloat16 untied", "switches"],
)
def test_other_checkpoints(tmp_path, monkeypatch, settings, layout):
    monkeypatch.setattr("chat_app.weights.BLOCK_BYTES", 1000)  # several blocks for each matrix
    config = TINY | settings
    weights = random_weights(config)
    masks = {"h.0.attn.bias": np.ones((1, 1, 4, 4), np.float32)}
    folder = write_checkpoint(tmp_path / "model", config, weights | masks, **layout)
    kind = layout.get("kind", "F32")
    rounded = {name: checkpoints.stored(each, kind)[1] for name, each in weights.items()}
    assert_logits(make_plan(Request(str(folder), PROMPT, 2)), config, rounded)


@slow
def test_half_weights_lose_nothing_of_a_float16_checkpoint(tmp_path):
    folder = write_checkpoint(tmp_path / "model", TINY, WEIGHTS, "F16")
    rounded = {name: each.astype(np.float16) for name, each in WEIGHTS.items()}
    assert_logits(make_plan(Request(str(folder), PROMPT, 2)), TINY, rounded, half=True)


def test_a_tied_matrix_may_have_either_name_or_both(tmp_path):
    both = WEIGHTS | {"lm_head.weight": WEIGHTS["wte.weight"]}
    for weights in (both, {name: both[name] for name in both if name != "wte.weight"}):
        plan = make_plan(Request(str(write_checkpoint(tmp_path, TINY, weights)), PROMPT))
        assert plan.tensors.keys() == WEIGHTS.keys()
        assert next(plan.tensors["wte.weight"].blocks())[2] == WEIGHTS["wte.weight"].tobytes()


def test_files_as_editors_and_trainers_leave_them(tiny):
    truncation = {"direction": "Right", "max_length": 3, "strategy": "LongestFirst", "stride": 0}
    padding = {
        "strategy": {"Fixed": 30}, "direction": "Right", "pad_to_multiple_of": None, "pad_id": END,
        "pad_type_id": 0, "pad_token": "<|endoftext|>",
    }  # fmt: skip
    tokenizer = checkpoints.tokenizer_json() | {"truncation": truncation, "padding": padding}
    for name, content in (("tokenizer.json", tokenizer), ("config.json", TINY)):
        (tiny / name).write_text(json.dumps(content, indent=1), "utf-8-sig", newline="\r\n")
    assert make_plan(Request(str(tiny), PROMPT)).prompt_ids == PROMPT_IDS


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"model_type": "bert"}, "not a GPT-2 model"),
        ({"activation_function": "gelu"}, "activation_function 'gelu'"),
        ({"add_cross_attention": True}, "cross-attention"),
        ({"pruned_heads": {"0": [1]}}, "pruned heads"),
        ({"n_head": 5}, "5 heads do not divide 24"),
        ({"n_head": "3"}, "n_head is '3'"),
        ({"layer_norm_epsilon": -1}, "layer_norm_epsilon is -1"),
        ({"scale_attn_weights": "false"}, "not true or false"),
        ({"n_layer": 1}, "no use for h.1."),
        ({"n_layer": 2_000_000_000}, "h.2.ln_1.weight is missing"),
        ({"n_inner": 50}, "has the shape (24, 96), not (24, 50)"),
        ({"tie_word_embeddings": False}, "lm_head.weight is missing"),
        ({"vocab_size": 100}, "The tokenizer does not fit"),
    ],
)
def test_a_config_that_would_give_wrong_text_is_refused(tmp_path, settings, says):
    assert says in refusal(write_checkpoint(tmp_path, TINY | settings, WEIGHTS))


def test_weights_that_would_give_wrong_text_are_refused(tmp_path):
    head = {"lm_head.weight": -WEIGHTS["wte.weight"]}
    assert "but they differ" in refusal(write_checkpoint(tmp_path, TINY, WEIGHTS | head))
    assert "as F64" in refusal(write_checkpoint(tmp_path, TINY, WEIGHTS, "F64"))


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_file_is_named(tiny, name):
    whole = (tiny / name).read_bytes()
    for content in (whole[:-1], whole[:20], b"", b"[]", b"\xff" * 100):
        (tiny / name).write_bytes(content)
        assert f"{name} is damaged or cut short" in refusal(tiny)
    (tiny / name).write_text("version https://git-lfs.github.com/spec/v1\n")
    assert "git lfs pull" in refusal(tiny)
    (tiny / name).unlink()
    assert f"has no {name}" in refusal(tiny)


def test_a_model_that_is_no_folder(tiny):
    assert "is a file" in refusal(tiny / "config.json")
    assert "There is no folder" in refusal(tiny / "absent")
    assert "There is no folder" in refusal("")


@slow
def test_a_nan_among_the_weights(chat, tmp_path):
    weights = WEIGHTS | {"h.0.ln_1.bias": np.full(24, np.nan, np.float32)}
    assert_refused(chat(write_checkpoint(tmp_path, TINY, weights)), 2, "h.0.ln_1.bias holds NaN")
