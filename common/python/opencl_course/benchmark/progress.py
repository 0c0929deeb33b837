"""Shows how far a run is and how long it still needs."""

import math
import shutil
import sys
import textwrap
import time

from opencl_course.benchmark.wording import duration


class Progress:
    """A terminal gets one line that is rewritten; a log gets a line for each task."""

    def __init__(self, total: int, deadline: float = math.inf) -> None:
        self._total = total
        self._deadline = deadline
        self._done = 0
        self._started = time.monotonic()
        self._live = sys.stdout.isatty()
        self._task = ""
        self._width = 0
        self._warnings: set[str] = set()

    def _line(self) -> str:
        count = f"[{self._done:>{len(str(self._total))}}/{self._total}"
        now = time.monotonic()
        guess = (now - self._started) / max(self._done, 1) * (self._total - self._done)
        if self._done and guess < self._deadline - now:
            count += f", about {duration(guess)} left"
        elif math.isfinite(self._deadline):
            count += f", at most {duration(max(0, self._deadline - now))} left"
        return f"{count}] {self._task}"

    def _draw(self, text: str) -> None:
        if self._live:
            text = text[: shutil.get_terminal_size().columns - 1]
            print(f"\r{text:<{self._width}}\r", end="", flush=True)
            self._width = len(text)

    def begin(self, task: str) -> None:
        self._task = task
        self._draw(self._line())
        if not self._live:
            print(self._line(), flush=True)

    def advance(self, measured: bool = True) -> None:
        """A point that took no time must not make the others look quick."""
        if measured:
            self._done += 1
        else:
            self._total -= 1
        self._draw(self._line())

    def clear(self) -> None:
        self._draw("")

    def warn(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.add(text)
            self.clear()
            print(textwrap.indent(text, "    "), file=sys.stderr, flush=True)
