"""Programs that a run starts, watches and stops."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, cast

from goalie.errors import GoalieError

GRACE_SECONDS = 2.0
TAIL_BYTES = 400
# It is told a process group, which it kills when its input ends. That happens even if this process is killed outright.
_WATCHDOG = "/bin/sh", "-c", 'read group && { read _; kill -s KILL -- "-$group"; }'


class ChildProcess:
    """Runs in a process group of its own, so that stopping it stops what it started and nothing else."""

    def __init__(
        self, name: str, command: Sequence[str], *, cwd: Path | None = None, env: Mapping[str, str] | None = None
    ) -> None:
        self.name = name
        self._ended = 0.0
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._watchdog = subprocess.Popen(
            _WATCHDOG, bufsize=0, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
        )
        try:
            self._process = subprocess.Popen(
                command,
                cwd=cwd,
                env=os.environ | dict(env or {}),
                stdin=subprocess.DEVNULL,
                stdout=self._output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            self._watchdog.communicate()
            self._output.close()
            raise GoalieError(f"cannot start {name} ({command[0]}): {error.strerror}; check its path") from None
        cast(IO[bytes], self._watchdog.stdin).write(b"%d\n" % self._process.pid)

    def check(self, *, may_finish: bool = False) -> None:
        """A player finishes when time is called, which the trainer may hear a moment later."""
        if (status := self._process.poll()) is not None:
            self._ended = self._ended or time.monotonic()
            if may_finish and status == 0 and time.monotonic() < self._ended + GRACE_SECONDS:
                return
            how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise GoalieError(f"{self.name} {how}; its last output: {self.last_output() or 'none'}")

    def output(self, last_bytes: int) -> str:
        descriptor = self._output.fileno()
        start = max(0, os.fstat(descriptor).st_size - last_bytes)
        return os.pread(descriptor, last_bytes, start).decode(errors="replace")

    def last_output(self) -> str:
        lines = [line.strip() for line in self.output(TAIL_BYTES).splitlines() if line.strip()]
        return " | ".join(lines[-3:])

    def close(self) -> None:
        try:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGTERM)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE_SECONDS)
        finally:
            self._watchdog.communicate()
            self._process.kill()  # in case the watchdog is gone
            self._process.wait()
            self._output.close()
