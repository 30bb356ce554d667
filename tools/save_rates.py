"""The champion beside helios-base's goalie, on rcssserver. Needs $HELIOS_BASE, and 35 minutes on two cores.

python -m tools.loopback python -m tools.save_rates OUT [GAME.rcg ...]

Each goalie's part of each row is a run in a folder of its own under OUT, so the command resumes.
"""

import sys
from dataclasses import replace
from pathlib import Path

from goalie.records.summary_text import table_of
from goalie.trials.contestants import Contestant, from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import Scenario, open_scenario
from goalie.trials.servers.launching import RCSSSERVER
from goalie.world.span import Span
from tools.loopback import isolate
from tools.programs import HELIOS_GOALIE

SEED = 5001
REALTIME_JOBS = 15  # those servers mostly sleep


def rows(logs: list[str]) -> dict[str, tuple[Scenario, int, dict]]:
    sizes = {"paper": 10_000, "corners": 3000, "close": 3000, "attack": 1500, "match": 40, "penalties": 300}
    found = {name: (open_scenario(name), trials, {}) for name, trials in sizes.items()}
    corners = open_scenario("corners")
    beside_post = replace(corners.kind, distance=Span(9, 18), angle=Span(81, 87), aim_y=Span(0, 6.5))
    found |= {
        "corners, right side": (corners, 3000, {"side": "right"}),
        "corners, version 18": (corners, 3000, {"version": 18}),
        "corners, real time": (corners, 300, {"realtime": True}),
        "by-line": (replace(corners, name="by-line", description="", kind=beside_post), 1000, {}),
    }
    if games := [open_scenario(log) for log in logs]:
        shots = tuple(shot for game in games for shot in game.kind.logged)
        found["logged shots"] = (
            replace(games[0], name="logged shots", kind=replace(games[0].kind, logged=shots)),
            len(shots),
            {},
        )
    return found


def figure(summary: dict) -> str:
    (_, (_, _, rate, interval, *_)), _ = table_of(summary)
    return f"{rate} ({interval})" + (f", {summary['faults']} faults" if "faults" in summary else "")


def measure(out: Path, goalie: Contestant, scenario: Scenario, trials: int, changes: dict) -> str:
    plan = Plan(scenario, (goalie,), **{"trials": trials, "seed": SEED, "server": RCSSSERVER} | changes)
    return figure(run_trials(plan, out=out, jobs=REALTIME_JOBS if plan.realtime else 2, resume=True))


def main(out: Path, logs: list[str]) -> None:
    isolate()
    for name, (scenario, trials, changes) in rows(logs).items():
        goalies = [from_policy("champion")] + ([] if changes else [from_command(HELIOS_GOALIE)])
        figures = (measure(out / name / goalie.name, goalie, scenario, trials, changes) for goalie in goalies)
        print("|", " | ".join([name, f"{trials:,}", *figures]), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
