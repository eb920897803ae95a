"""Run a command and measure the whole process: CPU time, wall time and peak memory (Linux)."""

import ctypes
import os
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | int | Path]

PR_SET_CHILD_SUBREAPER = 36
MAX_RUNS = 5
REPEAT_SECONDS = 3.0

# A process's peak RSS starts at that of the process it was forked from and survives exec, so a
# child of Python would report Python's. A shell is small: it forks the command and exits, and we
# adopt the orphan. The command waits for end of input first, so that the shell cannot reap it.
LAUNCHER = 'exec 3<&0; { read -r _ <&3; exec "$@" 3<&-; } >&2 & echo $!'


class CommandFailed(Exception):
    """A command ended with a status other than 0."""

    def __init__(self, words: Sequence[str], status: int, output: str) -> None:
        super().__init__(f"{shlex.join(words)}: status {status}: {output.strip()[-300:]}")


@dataclass(frozen=True)
class Measurement:
    cpu_seconds: float
    wall_seconds: float
    peak_mib: float
    printed: str  # Standard output and standard error together.


def adopt_orphans() -> None:
    one, zero = ctypes.c_ulong(1), ctypes.c_ulong(0)
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, one, zero, zero, zero):
        raise OSError(ctypes.get_errno(), "cannot become a subreaper")


def launch(words: Sequence[str], folder: Path, log: int) -> int:
    """Start the command as our adopted child, and return its process id."""
    adopt_orphans()
    with subprocess.Popen(
        ["sh", "-c", LAUNCHER, "sh", *words],
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
    ) as shell:
        assert shell.stdout is not None
        shell.wait()
        return int(shell.stdout.readline())


def run_once(command: Command, folder: Path) -> Measurement:
    """Run the command in the folder; raise CommandFailed unless it succeeds."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        pid = launch(words, folder, log.fileno())
        try:
            _, status, usage = os.wait4(pid, 0)
        except KeyboardInterrupt:  # A shell's background job ignores Ctrl-C.
            os.kill(pid, signal.SIGKILL)
            raise
        wall_seconds = time.perf_counter() - start
        log.seek(0)
        printed = log.read()
    if status != 0:
        raise CommandFailed(words, os.waitstatus_to_exitcode(status), printed)
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Measurement(cpu_seconds, wall_seconds, usage.ru_maxrss / 1024, printed)


def run_best(command: Command, folder: Path) -> Measurement:
    """The best times of a few runs (one, if it is long), with their highest peak memory."""
    runs: list[Measurement] = []
    while len(runs) < MAX_RUNS and sum(run.wall_seconds for run in runs) < REPEAT_SECONDS:
        runs.append(run_once(command, folder))
    return Measurement(
        cpu_seconds=min(run.cpu_seconds for run in runs),
        wall_seconds=min(run.wall_seconds for run in runs),
        peak_mib=max(run.peak_mib for run in runs),
        printed=runs[-1].printed,
    )
