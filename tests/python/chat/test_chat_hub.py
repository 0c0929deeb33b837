"""chat.py's downloads, from a mock of the Hub."""

import hashlib
import http.server
import threading

import checkpoints
import pytest
from chatting import (
    PROMPT_IDS,
    WEIGHTS,
    assert_refused,
    posix_only,
    record_of,
    slow,
)
from checkpoints import TINY


class MockHub(http.server.BaseHTTPRequestHandler):
    """Serves the folder `server.model` as tests/tiny, and notes each download."""

    def do_HEAD(self):
        model, _, name = self.path.partition("/resolve/main/")
        file = self.server.model / name
        found = model == "/tests/tiny" and file.is_file()
        content = file.read_bytes() if found else b""
        self.send_response(200 if found else 404)
        if not found:
            missing = "EntryNotFound" if model == "/tests/tiny" else "RepoNotFound"
            self.send_header("X-Error-Code", missing)
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if found and self.command == "GET":
            self.server.downloads.append(name)
            self.wfile.write(content)

    do_GET = do_HEAD

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tiny, monkeypatch):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), MockHub) as server:
        server.model, server.downloads = tiny, []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@posix_only
@slow
def test_a_download_is_kept_checked_and_mended(chat, hub, tiny, tmp_path):
    (tiny / "pytorch_model.bin").write_text("not needed")
    flags = ("tests/tiny", "--tokens", 3, "--json")
    expected = checkpoints.greedy(TINY, WEIGHTS, PROMPT_IDS, 3)
    assert record_of(chat(*flags))["token_ids"] == expected
    assert hub.downloads == ["config.json", "tokenizer.json", "model.safetensors"]
    assert record_of(chat(*flags, env={"HF_HUB_OFFLINE": 1}))["token_ids"] == expected

    cached = next(tmp_path.glob("hf/**/snapshots/*/model.safetensors")).resolve()
    cached.chmod(0o644)
    cached.write_bytes(cached.read_bytes()[:-8] + bytes(8))  # still a sound file of finite numbers
    assert_refused(chat(*flags), 2, "model.safetensors is damaged", "--download-again")
    assert record_of(chat(*flags, "--download-again"))["token_ids"] == expected


@slow
def test_what_the_hub_cannot_give(chat, hub, tiny):
    assert_refused(chat("tests/other"), 2, "no such model", "Check the name")
    assert_refused(chat("tests/tiny", env={"HF_HUB_OFFLINE": 1}), 2, "HF_HUB_OFFLINE is set")
    (tiny / "config.json").write_text('{"model_type": "llama"}')
    assert_refused(chat("tests/tiny"), 2, "not a GPT-2 model")
    assert hub.downloads == ["config.json"]
