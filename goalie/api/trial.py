"""`goalie.trial`"""

import multiprocessing
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from goalie.api.argument_types import with_checked_types
from goalie.api.event_loop import callers_loop_set_aside
from goalie.api.options import checked_jobs, checked_seed, listed, whole_number
from goalie.api.output import OnProgress, OnSummary, Summary, as_printed, ignore
from goalie.api.unguarded_script import main_script_hidden
from goalie.client.connection import NEWEST_VERSION
from goalie.errors import GoalieError
from goalie.keeper.policies import DEFAULT_POLICY
from goalie.trials.contestants import AWAITED, from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.rivals import with_rival
from goalie.trials.run import Run
from goalie.trials.scenario import open_scenario


@with_checked_types
def trial(
    *,
    scenario: str | Path = "paper",
    trials: int | None = None,
    seed: int = 0,
    server: str = "mock",
    policy: str | Path | Iterable[str | Path] | None = None,
    module: str | Path | None = None,
    goalie_cmd: str | Iterable[str] | None = None,
    await_goalie: bool = False,
    rival: str | None = None,
    rival_goalie: str | None = None,
    side: str | None = None,
    realtime: bool = False,
    protocol: int = NEWEST_VERSION,
    only: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    end_match: bool = False,
    out: str | Path | None = None,
    resume: bool = False,
    on_progress: OnProgress = ignore,
    on_summary: OnSummary = ignore,
) -> Summary:
    """Shoot at one or more goalies, by default the champion, and return how many they keep out.

    `on_summary` is given the figures of the finished trials, also when Ctrl-C or a fault breaks the run off.
    """
    jobs = checked_jobs(jobs)
    goalies = [from_policy(name, module) for name in listed(policy)]
    goalies += map(from_command, listed(goalie_cmd))
    if await_goalie:
        goalies.append(AWAITED)
    if not goalies:
        goalies.append(from_policy(DEFAULT_POLICY))
    plan = Plan(
        with_rival(open_scenario(scenario), rival, rival_goalie),
        tuple(goalies),
        trials=None if trials is None else whole_number("--trials", trials),
        seed=checked_seed(seed),
        server=server,
        side=None if side is None else _checked_side(side),
        realtime=realtime,
        version=whole_number("--protocol", protocol),
        only=None if only is None else whole_number("--only", only),
        ends_match=end_match,
    )
    run = Run(plan, out=out, jobs=jobs or _default_jobs(plan), scheduler=scheduler, resume=resume)
    on_progress(0, None, plan.scenario.name)
    try:
        with callers_loop_set_aside(), main_script_hidden():
            run.play(lambda result: on_progress(len(run.scores), run.total, plan.scenario.name))
    finally:
        if len(run.scores) and run.is_sound:
            summary = as_printed(run.summary())
            on_summary(summary)
    return summary


def _checked_side(side: str) -> Literal["left", "right"]:
    match side.lower():
        case "left":
            return "left"
        case "right":
            return "right"
    raise GoalieError(f"--side must be left or right, not {side!r}")


def _default_jobs(plan: Plan) -> int:
    """A worker of the caller's own pool may not start workers."""
    return 1 if multiprocessing.current_process().daemon else plan.natural_jobs()
