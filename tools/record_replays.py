"""Record the small files in tests/data/ that the offline tests replay. Run it when the keeper changes on purpose.

python -m tools.loopback python -m tools.record_replays
"""

import gzip
import tempfile
from dataclasses import replace
from pathlib import Path

from goalie.trials.contestants import from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from tools.loopback import isolate
from tools.programs import PLAY

DATA = Path(__file__).parents[1] / "tests/data"
RECORDINGS = {
    "champion_synch": ("--policy champion", {"trials": 2}),
    "paper_synch": ("--policy paper", {"trials": 2}),
    "random_realtime_v14_right": ("--policy random --protocol 14 --seed 7", {"realtime": True, "side": "right"}),
}
LOG_VERSIONS = {"v4": 4, "v6": 6, "json": -1}


def plan(*server_options: str, **changes: object) -> Plan:
    scenario = replace(open_scenario("paper"), server_options=("player::player_types=2", *server_options))
    return replace(Plan(scenario, (from_policy("still"),), trials=1, server="rcssserver"), **changes)


def main() -> None:
    isolate()
    for name, (options, changes) in RECORDINGS.items():
        (path := DATA / f"{name}.jsonl").unlink(missing_ok=True)
        run_trials(plan(goalies=(from_command(f"{PLAY} {options} --record {path}"),), **changes))
    for name, version in LOG_VERSIONS.items():
        with tempfile.TemporaryDirectory() as folder:
            logging = (
                "server::game_logging=true",
                f"server::game_log_version={version}",
                f"server::game_log_dir={folder}",
            )
            run_trials(plan(*logging, "server::ball_rand=0", "server::kick_rand=0", trials=3, seed=3))
            (log,) = Path(folder).iterdir()
            # The greeting names the temporary folder, which is of no use to anyone.
            text = log.read_bytes().replace(folder.encode(), b"./")
            (DATA / f"shots_{name}.rcg.gz").write_bytes(gzip.compress(text, mtime=0))


if __name__ == "__main__":
    main()
