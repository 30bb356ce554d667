"""Each of our readers, with samples for a fuzzer to start from. A reader may raise `GoalieError`, and nothing else."""

import contextlib
import gzip
import io
import json
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from goalie.agent.replay import replay
from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.mock.options.reading import read_options
from goalie.policy import Policy, Table, save_policy
from goalie.reports.page import write_report
from goalie.trials.contestants import from_policy
from goalie.trials.logged_shots import describe_game
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from tools.keeper_on_mock import Game
from tools.lockstep import TRAINER, Mock
from tools.programs import ROOT

DATA = ROOT / "tests/data"
PART = b"\n--\n"  # between the files of one input
_scratch = tempfile.TemporaryDirectory()
FOLDER = Path(_scratch.name)

COMMANDS = b"""0(dash 100 30)(turn_neck 20)(change_focus 5 5)(done)
1(dash (l 100 0) (r -50 90))(say "hello")(pointto 3 40)(attentionto our 1)
2(move (ball) -49 0 0 1 0.5)
2(move (player A 1) -49.5 0 10 0 0)
0(catch 10)(change_view wide high)(gaussian_see)
0(move -40 5)(ear (off opp partial))(sense_body)(score)
1(kick 100 -45)(change_view narrow low)(synch_see)(clang (ver 7 8))
2(change_mode goal_kick_l)
1(tackle 20 on)(bye)
3(reconnect B 1)
4(init A (version 19))
4(look)
5(dispinit version 5)
5(dispstart)
2(change_player_type A 1 2)
2(say go)
2(start)
2(check_ball)"""


def write(name: str, data: bytes) -> Path:
    (FOLDER / name).write_bytes(data)
    return FOLDER / name


def messages(data: bytes) -> None:
    """Whatever a server sends, the goalie plays on, and its commands are well-formed."""
    lines = ({"t": at / 20, "who": "goalie", "dir": "in", "text": text} for at, text in enumerate(_texts(data)))
    path, made = write("capture", "\n".join(map(json.dumps, lines)).encode()), []
    for policy in ("champion", "paper"):
        replay(path, policy, on_decision=made.append)
    text = "".join(str(command) for decision in made for command in decision.commands)
    assert "nan" not in text and "inf" not in text, text


def commands(data: bytes, options: tuple[str, ...] = ()) -> None:
    """The first character of each line picks who sends it."""
    mock = Mock("player::player_types=3", *options).join(goalie="A (version 19) (goalie)", other="B (version 14)")
    mock.send(TRAINER, "(change_mode play_on)")
    for text in filter(None, _texts(data)):
        mock.send(("goalie", "other", TRAINER, "stranger", "coach", "monitor")[ord(text[0]) % 6], text[1:])
        with contextlib.suppress(StopIteration):  # the match is over
            mock.step()


def server_file(data: bytes) -> None:
    path = write("server.conf", data)
    read_options([f"include={path}"])
    commands(COMMANDS, (f"include={path}", "server::game_logging=false", "server::synch_mode=true"))


def recording(data: bytes) -> None:
    for check in (False, True):
        replay(write("recording.jsonl", data), "paper", check=check)


def game_log(data: bytes) -> None:
    json.dumps(describe_game(path := write("game.rcg", data)), allow_nan=False)
    open_scenario(path)


def policy(data: bytes) -> None:
    from goalie.reports.inspection import describe_policy

    json.dumps(describe_policy(open_policy(path := _archive(data))), allow_nan=False)
    game = Game(policy=path, options=["player::player_types=1"])
    game.place(-50, 0, -42 + 1j, -2)
    for _ in range(4):
        game.cycle()


def experience(data: bytes) -> None:
    from goalie.training.experience import load_experience
    from goalie.training.recipe import open_recipe

    load_experience(_archive(data), open_recipe("paper")).endings()


def fractal(data: bytes) -> None:
    """With its checksum put right, or the decoder would see none of the damage."""
    from goalie.studies.fractal.codec import CHECKSUM, decode

    decode(data + CHECKSUM.pack(zlib.crc32(data)))


def scenario(data: bytes) -> None:
    opened = open_scenario(write("scenario.toml", data))
    if not opened.players and not opened.server_options:
        run_trials(Plan(opened, (from_policy("still"),), trials=1))


def recipe(data: bytes) -> None:
    from goalie.training.recipe import open_recipe

    open_recipe(write("recipe.toml", data)).lasting(10).kinds()


def results(data: bytes) -> None:
    for name, part in zip(("run.json", "trials.csv", "traces.jsonl"), data.split(PART), strict=False):
        write(name, part)
    write_report([FOLDER])


def _texts(data: bytes) -> list[str]:
    return data.decode("latin-1").split("\n")


def _archive(data: bytes) -> Path:
    """An `.npz` from its manifest's text and its other members, or else from the bytes as they are."""
    manifest, *members = data.split(PART)
    if not members:
        return write("archive.npz", data)
    with zipfile.ZipFile(path := FOLDER / "archive.npz", "w") as archive:
        np.save(array := io.BytesIO(), manifest.decode("latin-1"))
        parts = {name.decode("latin-1")[:99]: body for name, _, body in (each.partition(b"\n") for each in members)}
        for name, body in (parts | {"manifest.npy": array.getvalue()}).items():
            archive.writestr(zipfile.ZipInfo(name or "nameless"), body)
    return path


def _both_forms(path: Path) -> list[bytes]:
    with zipfile.ZipFile(path) as archive, np.load(path) as arrays:
        members = [name.encode() + b"\n" + archive.read(name) for name in archive.namelist() if name != "manifest.npy"]
        return [path.read_bytes(), PART.join([arrays["manifest"].item().encode(), *members])]


def _message_samples() -> list[bytes]:
    samples = []
    for path in DATA.glob("*_synch.jsonl"), DATA.glob("*_realtime_*.jsonl"):
        for lines in (map(json.loads, each.read_text().splitlines()[1:]) for each in path):
            texts = [line["text"].encode() for line in lines if line["dir"] == "in"]
            samples += [b"\n".join(texts[start : start + 24]) for start in range(0, len(texts), 24)]
            samples.append(b"\n".join([*texts[:4], b"(hear 1 referee play_on)", *texts[-40:]]))
    return samples


def _option_samples() -> list[bytes]:
    options = read_options()
    lines = [f"{kind}::{k} = {v}" for kind in ("server", "player") for k, v in getattr(options, kind).items()]
    return ["\n".join(lines[start : start + 8]).encode() for start in range(0, len(lines), 8)]


def _log_samples() -> list[bytes]:
    logs = [gzip.decompress(path.read_bytes()).splitlines(keepends=True) for path in DATA.glob("*.rcg.gz")]
    samples = [b"".join(lines[:4] + lines[start : start + 8]) for lines in logs for start in range(8, 64, 7)]
    return [*samples, gzip.compress(samples[0])]


def _policy_samples() -> list[bytes]:
    samples = []
    for whole in map(open_policy, ("paper", "champion")):
        tables = {
            n: Table(t.features, t.actions, t.codebook[:2], t.weights, t.q[:2], t.visits[:2])
            for n, t in whole.tables.items()
        }
        save_policy(Policy(tables, {"name": "small"}, 1), FOLDER / "small.npz")
        samples += _both_forms(FOLDER / "small.npz")
    return samples


def _experience_samples() -> list[bytes]:
    from goalie.training.experience import Experience, save_experience
    from goalie.training.recipe import open_recipe

    paper = open_recipe("paper")
    features = np.ones((3, len(paper.playbook().features)))
    parts = Experience._make(map(np.array, ([0, 4], [30, 40], [1, 2], [0, 0, 0], features, [0, 1, 2], [0, 0, 0])))
    save_experience(parts, paper, {}, FOLDER / "experience.npz")
    return _both_forms(FOLDER / "experience.npz")


def _fractal_samples() -> list[bytes]:
    from PIL import Image

    from goalie.studies.fractal.codec import CHECKSUM, encode

    picture = Image.open(ROOT / "docs/save.png").resize((70, 40))
    return [encode(picture.convert(mode), rms)[: -CHECKSUM.size] for mode in ("L", "RGB") for rms in (2, 9)]


def _results_samples() -> list[bytes]:
    plan = Plan(open_scenario("close"), (from_policy("still"), replace(from_policy("still"), name="b")), trials=2)
    with tempfile.TemporaryDirectory() as folder:
        run_trials(plan, out=Path(folder))
        return [
            PART.join(Path(folder, name).read_bytes()[:12000] for name in ("run.json", "trials.csv", "traces.jsonl"))
        ]


def _files(pattern: str, lines: int = 999) -> Callable[[], list[bytes]]:
    return lambda: [b"".join(path.read_bytes().splitlines(keepends=True)[:lines]) for path in ROOT.glob(pattern)]


SAMPLES: dict[Callable[[bytes], None], Callable[[], list[bytes]]] = {
    messages: _message_samples,
    commands: lambda: [COMMANDS],
    server_file: _option_samples,
    recording: _files("tests/data/*_synch.jsonl", 30),
    game_log: _log_samples,
    policy: _policy_samples,
    experience: _experience_samples,
    fractal: _fractal_samples,
    scenario: _files("goalie/trials/scenarios/*.toml"),
    recipe: _files("goalie/training/recipes/*.toml"),
    results: _results_samples,
}
READERS = {reader.__name__: reader for reader in SAMPLES}


def try_input(reader: Callable[[bytes], None], data: bytes) -> None:
    with contextlib.suppress(GoalieError):
        reader(data)
