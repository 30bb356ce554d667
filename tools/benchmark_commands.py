"""Each command's time and memory, start-up included, on a small and a large input. Needs an otherwise idle machine.

python -m tools.benchmark_commands
"""

import contextlib
import os
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from PIL import Image

from tools.programs import GOALIE, PLAY, ROOT

ROUNDS = 3
LOGGING = """server_options = ["server::game_logging=true", "server::game_log_fixed=true"]
[shots]
goalie_off_line = 3
distance = [9, 25]
angle = [-40, 40]
"""
# In this order, because later ones read what earlier ones wrote.
COMMANDS = [
    "--help",
    "trial -n 10 --seed 7001 --scenario broad",
    "trial -n 2000 --seed 7001 --scenario broad",
    "report small",
    "report large",
    f"replay {ROOT}/tests/data/champion_synch.jsonl",
    "replay long.jsonl --check",
    f"replay {ROOT}/tests/data/shots_v6.rcg.gz",
    "replay rcssserver.rcg",
    "inspect paper",
    "inspect champion",
    "collect --recipe paper -n 100 --out few.npz --force",
    "collect --recipe paper -n 100000 --out many.npz --force",
    "train --recipe paper -n 100 --out mine.npz --force",
    "train --recipe paper --out mine.npz --force",
    "train --recipe paper --experience many.npz --out mine.npz --force",
    "fractal encode small.png small.gqf --force",
    "fractal encode large.png large.gqf --force",
    "fractal decode small.gqf copy.png --force",
    "fractal decode large.gqf copy.png --force",
]


def measure(*arguments: str) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([*GOALIE, *arguments], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"goalie {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure_joining() -> tuple[float, float]:
    """Until `play` says that it has joined a server that answers at once."""
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        start, command = time.perf_counter(), [*GOALIE, "play", "--port", str(server.getsockname()[1])]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as goalie:
            server.sendto(b"(init l 1 before_kick_off)\0", server.recvfrom(999)[1])
            goalie.stderr.readline()
            figures = time.perf_counter() - start, psutil.Process(goalie.pid).memory_info().rss / 2**20
            goalie.terminate()
    return figures


def prepare() -> None:
    Path("logging.toml").write_text(LOGGING)
    measure("trial", "--scenario", "logging.toml", "-n", "500", "--goalie-cmd", f"{PLAY} --record long.jsonl")
    for name, trials, side in (("small", 10, 256), ("large", 5000, 3000)):
        measure("trial", "-n", str(trials), "--out", name)
        Image.effect_mandelbrot((side, side), (-0.76, 0.08, -0.72, 0.12), 200).save(f"{name}.png")


def show(title: str, rounds: list[tuple[float, float]]) -> None:
    seconds, megabytes = map(statistics.median, zip(*rounds, strict=True))  # which leaves out a round that compiled
    print(f"{title.replace(f'{ROOT}/', ''):68}{seconds:6.2f} s {megabytes:5.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        prepare()
        show("play, until it has joined", [measure_joining() for _ in range(ROUNDS)])
        for command in COMMANDS:
            show(command, [measure(*command.split()) for _ in range(ROUNDS)])


if __name__ == "__main__":
    main()
