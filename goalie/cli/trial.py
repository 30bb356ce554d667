from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from goalie.cli.common import POLICY_HELP, AsJson, Module, Protocol, Seed, print_json, print_table, progress_bar

HEADING = "Scenario {scenario} on {server}, seed {seed}: {seconds:.1f} s, {cycles_per_s:,.0f} cycles/s"


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def trial(
    scenario: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="paper, corners, close, broad, attack, match, penalties, a scenario file, or a game log.",
        ),
    ] = "paper",
    trials: Annotated[
        int | None, typer.Option("-n", "--trials", metavar="N", help="For each goalie.  [default: the scenario's own]")
    ] = None,
    seed: Seed = 0,
    server: Annotated[
        str, typer.Option(metavar="mock|rcssserver|HOST:PORT", help="A server to start, or to join.")
    ] = "mock",
    policy: Annotated[list[str] | None, typer.Option(metavar="X", help=f"{POLICY_HELP} Repeat it to compare.")] = None,
    module: Module = None,
    goalie_cmd: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'CMD {host} {port} {team}'",
            help="Any goalie program; start with 'NAME: ' to name it. Repeat it to compare.",
        ),
    ] = None,
    await_goalie: Annotated[bool, typer.Option("--await-goalie", help="Wait for a goalie started elsewhere.")] = False,
    side: Annotated[Side | None, typer.Option(case_sensitive=False, help="The goalie's side.  [default: left]")] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Ten cycles a second, as in a match.")] = False,
    protocol: Protocol = 19,
    only: Annotated[int | None, typer.Option(metavar="K", help="Play trial K alone.")] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="J", min=1, max=256, help="Servers side by side.  [default: 1; in memory, every core]"),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to play on.")] = None,
    end_match: Annotated[bool, typer.Option("--end-match", help="Afterwards, call time on a joined server.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the results here, or resume them.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue --out, and vouch that its programs have not changed.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Shoot at one or more goalies, and print how many they keep out."""
    from goalie.keeper.policies import DEFAULT_POLICY
    from goalie.trials.contestants import AWAITED, from_command, from_policy
    from goalie.trials.plan import Plan
    from goalie.trials.run import Run
    from goalie.trials.scenario import open_scenario

    ours = [from_policy(name, module) for name in policy or []]
    goalies = *ours, *map(from_command, goalie_cmd or []), *[AWAITED] * await_goalie
    plan = Plan(
        open_scenario(scenario),
        goalies or (from_policy(DEFAULT_POLICY),),
        trials=trials,
        seed=seed,
        server=server,
        side=None if side is None else "left" if side == Side.LEFT else "right",
        realtime=realtime,
        version=protocol,
        only=only,
        ends_match=end_match,
    )
    run = Run(plan, out=out, jobs=jobs or plan.natural_jobs(), scheduler=scheduler, resume=resume)
    try:
        with progress_bar(plan.scenario.name) as show:
            run.play(lambda result: show(len(run.scores), run.total, ""))
    finally:
        if len(run.scores) and run.is_sound:
            (print_json if as_json else print_summary)(run.summary())


def print_summary(summary: dict[str, Any]) -> None:
    from goalie.records.wording import table_of

    rows, differences = table_of(summary)
    print(HEADING.format(**summary), end="\n\n")
    print_table(rows)
    if differences:
        print("", *differences, sep="\n")
