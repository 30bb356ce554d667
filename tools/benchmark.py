"""Speed, beside rcssserver in the same run. Needs rcssserver, $HELIOS_BASE and an otherwise idle machine.

python -m tools.loopback python -m tools.benchmark
"""

import asyncio
import contextlib
import json
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from goalie.trials.servers.launching import MOCK, RCSSSERVER, open_server, trial_options
from goalie.trials.servers.processes import ChildProcess
from tools.loopback import isolate
from tools.programs import GOALIE, HELIOS_GOALIE, PLAY

ROUNDS = 3
IDLE_CYCLES = 10_000
TRIALS = 400
CORNERS = "--scenario", "corners", "-n", "500"
LONGER = "--scenario", "corners", "-n", "1000", "--seed", "7005"


def goalie(*arguments: str) -> dict:
    return json.loads(subprocess.run([*GOALIE, *arguments, "--json"], check=True, capture_output=True).stdout)


def join(port: int, request: str) -> socket.socket:
    client = socket.socket(type=socket.SOCK_DGRAM)
    client.settimeout(0.3)
    while True:
        client.sendto(f"{request}\0".encode(), ("127.0.0.1", port))
        with contextlib.suppress(TimeoutError):
            client.connect(client.recvfrom(8192)[1])
            client.settimeout(None)
            return client


def idle_rate(server: str) -> float:
    """Cycles a second with a trainer and two players, on the pitch, who do nothing but answer `think`."""

    def spin(clients: list[socket.socket], cycles: int) -> None:
        for _ in range(cycles):
            for client in clients:
                while client.recv(8192) != b"(think)\0":
                    pass
                client.send(b"(done)\0")

    async def measure() -> float:
        async with open_server(server, trial_options(realtime=False)) as running:
            trainer = join(running.port + 1, "(init (version 19))")
            players = [join(running.port, f"(init {team} (version 19))") for team in ("A", "B")]
            for command in (
                "move (player A 1) -49 0 0",
                "move (player B 1) -30 5 180",
                "change_mode play_on",
                "eye on",
            ):
                trainer.send(f"({command})\0".encode())
            spin([*players, trainer], 100)
            start = time.perf_counter()
            spin([*players, trainer], IDLE_CYCLES)
            return IDLE_CYCLES / (time.perf_counter() - start)

    return asyncio.run(measure())


def trial_rate(server: str, *goalie_options: str) -> float:
    size = () if "-n" in goalie_options else ("-n", str(TRIALS))
    return goalie("trial", "--server", server, *size, *goalie_options)["cycles_per_s"]


def time_training(folder: Path) -> tuple[float, float]:
    """The whole command's seconds, and the cycles a second that it reports, codebook design included."""
    start = time.perf_counter()
    training = goalie("train", "--recipe", "paper", "--out", str(folder / "paper.npz"), "--force")
    return time.perf_counter() - start, training["cycles"] / training["seconds"]


def latencies(folder: Path, policy: str) -> list[float]:
    """Milliseconds from a cycle's first datagram to the command, for `goalie play` fed a real game over UDP."""
    recording = folder / f"{policy}.jsonl"
    trial_rate(RCSSSERVER, "--goalie-cmd", f"{PLAY} --policy {policy} --record {recording}")
    lines = map(json.loads, recording.read_text().splitlines()[1:])
    datagrams = [line["text"].encode() for line in lines if line["dir"] == "in"]
    found, start = [], None
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        command = [*GOALIE, "play", "--port", str(server.getsockname()[1]), "--policy", policy]
        with contextlib.closing(ChildProcess("the goalie", command)):
            server.connect(server.recvfrom(8192)[1])
            for datagram in datagrams:
                start = start or time.perf_counter()
                server.send(datagram)
                if datagram == b"(think)\0":
                    server.recv(8192)
                    found.append(1000 * (time.perf_counter() - start))
                    start = None
    return found[1:]  # the first cycle has the greeting in it


def side_by_side(**measures: Callable[[], float]) -> dict[str, float]:
    """The median of each measure, taking turns, so that a busy moment hits all alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    return {name: statistics.median(found[name] for found in rounds) for name in measures}


def main() -> None:
    isolate()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        time_training(folder)  # compiles
        rates = side_by_side(
            real_idle=lambda: idle_rate(RCSSSERVER),
            mock_idle=lambda: idle_rate(MOCK),
            real_udp=lambda: trial_rate(RCSSSERVER, "--goalie-cmd", f"{PLAY} --policy paper"),
            mock_udp=lambda: trial_rate(MOCK, "--goalie-cmd", f"{PLAY} --policy paper"),
            real_paper=lambda: trial_rate(RCSSSERVER, "--policy", "paper"),
            mock_paper=lambda: trial_rate(MOCK, "--policy", "paper", "--jobs", "1"),
            real_trials=lambda: trial_rate(RCSSSERVER, *LONGER),
            mock_trials=lambda: trial_rate(MOCK, *LONGER),
            real_two_jobs=lambda: trial_rate(RCSSSERVER, *LONGER, "--jobs", "2"),
            mock_one_job=lambda: trial_rate(MOCK, *LONGER, "--jobs", "1"),
            champion=lambda: trial_rate(RCSSSERVER, *CORNERS, "--goalie-cmd", PLAY),
            helios=lambda: trial_rate(RCSSSERVER, *CORNERS, "--goalie-cmd", HELIOS_GOALIE),
            training=lambda: time_training(folder)[1],
            training_seconds=lambda: time_training(folder)[0],
        )
        for title, ours, theirs in (
            ("training, against rcssserver with idle clients", "training", "real_idle"),
            ("mock over UDP, idle clients", "mock_idle", "real_idle"),
            ("mock over UDP, trials of `goalie play`", "mock_udp", "real_udp"),
            ("`goalie trial` on the mock, default jobs", "mock_trials", "real_trials"),
            ("that, against two jobs on rcssserver", "mock_trials", "real_two_jobs"),
            ("one job on each", "mock_one_job", "real_trials"),
            ("one job on each, with `paper`", "mock_paper", "real_paper"),
            ("rcssserver with the champion, against helios-base", "champion", "helios"),
        ):
            ratio = rates[ours] / rates[theirs]
            print(f"{title:48}{rates[ours]:>12,.0f} cycles/s against {rates[theirs]:>6,.0f}: {ratio:.2f} times")
        print(f"`goalie train --recipe paper` takes {rates['training_seconds']:.1f} s")
        for policy in ("paper", "champion"):
            found = latencies(folder, policy)
            median, worst = statistics.median(found), statistics.quantiles(found, n=100)[98]
            print(f"{policy}, datagram to command, {len(found):,} cycles: median {median:.2f} ms, p99 {worst:.2f} ms")


if __name__ == "__main__":
    main()
