"""Long runs' memory, and runs that are killed at random moments. It takes about half an hour, and needs rcssserver.

python -m tools.loopback python -m tools.endurance [kills] [rcssserver] [mock]
"""

import contextlib
import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from goalie.policy import load_policy
from goalie.records.results import TABLE, read_results
from goalie.trials.servers.launching import port_options, require_rcssserver, reserved_ports, trial_options
from goalie.trials.servers.processes import ChildProcess
from tools.loopback import isolate
from tools.programs import is_running, run, started, wait_until

KILLS = 40


def watch(trial: subprocess.Popen, *others: subprocess.Popen) -> None:
    """Prints each process's megabytes after each fifth of the run."""
    samples = []
    while trial.poll() is None:
        with contextlib.suppress(psutil.Error):
            watched = [psutil.Process(process.pid) for process in (trial, *others)]
            samples.append([each.memory_info().rss / 2**20 for each in (*watched, *watched[0].children())])
        time.sleep(1)
    summary = json.loads(trial.stdout.read())
    print(f"{summary['trials']:,} trials, {summary['cycles_per_s'] * summary['seconds']:,.0f} cycles; MB:")
    for share in (0.02, 0.2, 0.4, 0.6, 0.8, 0.98):
        print(f"  {share:4.0%}", *(f"{size:6.1f}" for size in samples[int(share * len(samples))]))


def mock() -> None:
    with started("trial", "--scenario", "corners", "-n", 100_000, "--seed", 7002, "--out", "long", "--json") as trial:
        watch(trial)


def rcssserver() -> None:
    """One server, one `goalie play` and one run, so that nothing is ever started afresh."""
    with reserved_ports() as port:
        command = [require_rcssserver(), *trial_options(realtime=False), *port_options(port)]
        options = "--server", f"127.0.0.1:{port}", "--await-goalie", "--scenario", "corners", "--seed", 7003
        with (
            contextlib.closing(ChildProcess("rcssserver", command, env={"RCSS_CONF_DIR": "."})),
            started("play", "--port", port) as goalie,
            started("trial", *options, "-n", 29_000, "--json") as trial,
        ):
            watch(trial, goalie)


def kill_until_done(command: tuple, out: Path, read: Callable[[Path], object]) -> int:
    """Returns how often it was killed. Whatever it has written by then must open."""
    count = 0
    while True:
        with started(*command, "--out", out) as process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                complaint = process.communicate(timeout=random.uniform(0.1, 2.5))[1]
                assert process.returncode == 0 or "exists" in complaint, complaint  # killed after its last save
                return count
            children = psutil.Process(process.pid).children(recursive=True)
        count += 1
        wait_until(lambda children=children: not any(map(is_running, children)), 3)
        if out.is_file() or (out / TABLE).exists():
            read(out)


def kills() -> None:
    for command, read in (
        (("trial", "--scenario", "corners", "-n", 1500), lambda out: list(read_results(out))),
        (("train", "--recipe", "paper"), lambda out: load_policy(out).fingerprint()),
    ):
        run(*command, "--out", whole := Path(command[0]))
        count = 0
        for out in (Path(f"{command[0]}{number}") for number in itertools.count()):
            count += kill_until_done(command, out, read)
            assert read(out) == read(whole)
            if count >= KILLS:
                break
        print(f"{command[0]}: killed {count} times; each resumed, and ended with the result of an unbroken one")


def main() -> None:
    isolate()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for part in (kills, rcssserver, mock):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part()


if __name__ == "__main__":
    main()
