import asyncio
import inspect
import json
import re
import subprocess
import sys

import numpy as np
import pytest
import typer

import goalie
from goalie.agent.replay import replay
from goalie.cli import app
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from tools.programs import ROOT, run, serving, started

DATA = ROOT / "tests/data"
REQUIRED = inspect.Parameter.empty


def commands_by_function():
    found = {}
    for name, command in typer.main.get_command(app).commands.items():
        if name == "fractal":
            found |= {f"fractal_{verb}": [each] for verb, each in command.commands.items()}
        else:
            found[name] = list(command.commands.values()) if name == "reproduce" else [command]
    return found


def as_parameter(option):
    """Its keyword, its default, and whether it needs the keyword."""
    is_option = option.param_type_name == "option"
    name = max(option.opts, key=len).removeprefix("--").replace("-", "_") if is_option else option.name
    return "from_" if name == "from" else name, REQUIRED if option.required else option.default, is_option


def untimed(summary):
    return {key: value for key, value in summary.items() if key not in ("seconds", "cycles_per_s")}


def printed(*arguments):
    return untimed(json.loads(run(*arguments, "--json").stdout))


def python(*arguments, **options):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_there_is_one_function_for_each_command():
    assert set(goalie.__all__) == {*commands_by_function(), "GoalieError"} <= set(dir(goalie))
    for_type_checkers = re.findall(r"import (\w+) as \1", inspect.getsource(goalie))
    assert sorted(for_type_checkers) == sorted(goalie.__all__)
    assert not hasattr(goalie, "jump")


@pytest.mark.parametrize("name", commands_by_function())
def test_keywords_and_defaults_are_the_commands_options(name):
    options = {as_parameter(option) for command in commands_by_function()[name] for option in command.params}
    parameters = {
        (each.name, each.default, each.kind == each.KEYWORD_ONLY)
        for each in inspect.signature(getattr(goalie, name)).parameters.values()
        if not each.name.startswith("on_") and each.name != "study"
    }
    assert parameters == options - {("json", False, True)}


def test_the_import_and_the_help_are_light():
    loaded = "; import sys; print(sorted({'numpy', 'typer', 'asyncio', 'numba', 'matplotlib'} & set(sys.modules)))"
    assert python("-c", "import goalie" + loaded) == "[]\n"
    assert python("-c", "import goalie.cli" + loaded) == "['typer']\n"
    assert python("-c", "from goalie import play, trial" + loaded) == "['asyncio', 'numpy']\n"


def test_trial_and_report_return_what_json_prints(tmp_path):
    folder = str(tmp_path / "run")
    summary = goalie.trial(scenario="corners", policy=["paper", "still"], trials=np.int64(6), side="Right", out=folder)
    options = "--scenario corners --policy paper --policy still -n 6 --side right"
    assert untimed(summary) == printed("trial", *options.split())
    assert [each["trials"] for each in summary["goalies"]] == [6, 6]
    assert goalie.report(folder) == printed("report", folder) == {"out": f"{folder}/report.html"}


def test_inspect_returns_what_json_prints(tmp_path):
    page = str(tmp_path / "page.html")
    assert goalie.inspect("chase", out=page) == printed("inspect", "chase", "--out", page)


@pytest.mark.parametrize("name", ["paper_synch.jsonl", "shots_v6.rcg.gz"])
def test_replay_returns_what_json_prints(name):
    assert goalie.replay(str(DATA / name)) == printed("replay", DATA / name)


def test_replay_shows_each_cycle(capsys):
    tally = goalie.replay(DATA / "paper_synch.jsonl", show=True)
    assert capsys.readouterr().out.count(" ball (") == tally["cycles"] > 10


def test_play_returns_what_json_prints(tmp_path):
    recording = str(tmp_path / "game.jsonl")
    with (
        serving() as (_, port),
        started("trial", "--server", f"127.0.0.1:{port}", "--await-goalie", "-n", 2, "--end-match"),
    ):
        tally = goalie.play(port=port, policy="chase", record=recording)
    assert list(tally) == ["cycles", "missed_cycles", "messages", "unparsed"]
    assert tally["cycles"] == replay(recording, check=True)["cycles"] > 10


def test_serve_takes_one_option_or_several():
    for options in ("server::nope=1", ["server::half_time=1", "server::nope=1"]):
        with pytest.raises(goalie.GoalieError, match="unknown option"):
            goalie.serve(options)


def test_a_script_needs_no_main_guard(tmp_path):
    script = "import goalie; print('once'); print(goalie.trial(policy='still', trials=60, jobs=2)['trials'], __spec__)"
    (tmp_path / "script.py").write_text(script)
    assert python("script.py", cwd=tmp_path) == "once\n60 None\n"


async def test_a_running_event_loop_is_no_obstacle_and_goes_on_afterwards():
    task = asyncio.current_task()
    later = asyncio.create_task(asyncio.sleep(0, "done"))
    assert goalie.trial(policy="still", trials=2)["trials"] == 2
    assert asyncio.current_task() is task
    assert await later == "done"


def test_an_interrupted_trial_hands_over_what_it_has():
    def stop_at_three(done, total, label):
        if done == 3:
            assert (total, label) == (9, "corners")
            raise KeyboardInterrupt

    summaries = []
    with pytest.raises(KeyboardInterrupt):
        goalie.trial(
            scenario="corners", policy="still", trials=9, on_progress=stop_at_three, on_summary=summaries.append
        )
    assert [summary["trials"] for summary in summaries] == [3]


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("trial", {"policy": "papr"}, "did you mean 'paper'"),
        ("trial", {"seed": -1}, "--seed must be from 0 to 9,223,372,036,854,775,807, not -1"),
        ("trial", {"jobs": 0}, "--jobs must be from 1 to 256, not 0"),
        ("trial", {"trials": "20"}, "--trials must be a whole number, not '20'"),
        ("trial", {"side": "up"}, "--side must be left or right"),
        ("play", {"reconnect": 12}, "--reconnect must be from 1 to 11"),
        ("train", {"out": "a.npz", "episodes": 0}, "--episodes must be from 1 to 1,000,000,000"),
        ("train", {"out": "a.npz", "episodes": 1, "experience": "e.npz"}, "drop --episodes"),
        ("train", {"out": "a.npz", "from_": "./a.npz"}, "--out must differ from --from"),
        ("collect", {"out": "e.npz", "episodes": 1, "exploration": float("nan")}, "--exploration must be from 0 to 1"),
        ("replay", {"file": DATA / "shots_v6.rcg.gz", "check": True}, "a game log holds no goalie's messages"),
        ("trial", {"server": 6000}, "server must be a string, not 6000"),
        ("trial", {"policy": ["paper", 3]}, "policy must be a string or a path or a list of those or None"),
        ("collect", {"out": "e.npz", "episodes": 1, "force": "no"}, "force must be True or False, not 'no'"),
        ("inspect", {"policy": None}, "policy must be a string or a path, not None"),
        ("report", {"folders": []}, "at least one folder"),
        ("reproduce", {"study": "vql"}, "did you mean 'vqql'"),
        ("reproduce", {"study": "cart", "seeds": 101}, "--seeds must be from 1 to 100"),
        ("reproduce", {"study": "cart", "images": "a.png"}, "takes no images"),
        ("reproduce", {"study": "fractal", "seeds": 2}, "drop --seed and --seeds"),
    ],
)
def test_a_mistake_raises_and_leaves_nothing_behind(name, keywords, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(goalie.GoalieError, match=message):
        getattr(goalie, name)(**keywords)
    assert list(tmp_path.iterdir()) == []


def test_the_deeper_function_takes_a_string_path(tmp_path):
    run_trials(Plan(open_scenario("corners"), (from_policy("still"),), trials=2), out=str(tmp_path))
    assert len((tmp_path / "trials.csv").read_text().splitlines()) == 3
