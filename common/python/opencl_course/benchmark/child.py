"""A child process whose JSON lines are read as they come, and which never outlives its use."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence

from opencl_course.errors import CourseError
from opencl_course.runner import Record, parse_records


class Child:
    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115  (close() closes it)
        self._records: queue.Queue[Record | None] = queue.Queue()
        try:
            # In a session of its own, Ctrl-C reaches only us and is not mistaken for a crash.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                env=env,
                start_new_session=True,
            )
        except OSError as error:
            self._stderr.close()
            raise CourseError(f"Cannot start {command[0]}: {error.strerror}.") from error
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                for record in parse_records(line.decode(errors="replace")):
                    if record.get("status") in ("passed", "failed", "skipped"):
                        self._records.put(record)
        self._process.wait()
        self._records.put(None)

    def send(self, request: Record) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # it has died, which next_record will find
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def next_record(self, seconds: float) -> Record | None:
        """None once the process has ended. Raises TimeoutError if it stays silent."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                # In short waits, since Windows cannot interrupt a long one.
                return self._records.get(timeout=min(left, 0.25))
        raise TimeoutError

    @property
    def exit_code(self) -> int:
        return self._process.wait()

    @property
    def stderr(self) -> str:
        self._stderr.seek(0)
        return self._stderr.read()[-2000:].decode(errors="replace").strip()

    def close(self) -> None:
        if sys.platform != "win32" and self._process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with whatever it has started
        self._process.kill()
        self._process.wait()
        self._stderr.close()
        if self._process.stdin is not None:
            with contextlib.suppress(OSError):
                self._process.stdin.close()
