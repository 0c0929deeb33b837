"""Pieces of Markdown."""

import os
import re
from pathlib import Path
from urllib.parse import quote


def relative(target: Path, page: Path) -> str:
    return Path(os.path.relpath(target, page.parent)).as_posix()


def link(text: str, target: Path, page: Path) -> str:
    return f"[`{text}`]({quote(relative(target, page))})"


def fenced(code: str, kind: str) -> str:
    """The fence is longer than any run of backticks in the code."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{kind}\n{code.rstrip()}\n{fence}"


def plain(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]$&])", r"\\\1", text)
