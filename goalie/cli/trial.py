from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from goalie.cli.common import POLICY_HELP, AsJson, Protocol, Seed, print_json, progress_bar


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def trial(
    scenario: Annotated[str, typer.Option(metavar="NAME|FILE", help="paper, corners, close, or a file.")] = "paper",
    trials: Annotated[int, typer.Option("-n", "--trials", metavar="N", help="Trials for each goalie.")] = 100,
    seed: Seed = 0,
    server: Annotated[
        str, typer.Option(metavar="mock|rcssserver|HOST:PORT", help="A server to start, or to join.")
    ] = "mock",
    policy: Annotated[list[str] | None, typer.Option(metavar="X", help=f"{POLICY_HELP} Repeat it to compare.")] = None,
    goalie_cmd: Annotated[
        list[str] | None,
        typer.Option(metavar="'CMD {host} {port} {team}'", help="Any goalie program. Repeat it to compare."),
    ] = None,
    await_goalie: Annotated[bool, typer.Option("--await-goalie", help="Wait for a goalie started elsewhere.")] = False,
    side: Annotated[Side | None, typer.Option(case_sensitive=False, help="The goalie's side.  [default: left]")] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Ten cycles a second, as in a match.")] = False,
    protocol: Protocol = 19,
    only: Annotated[int | None, typer.Option(metavar="K", help="Play trial K alone.")] = None,
    jobs: Annotated[int, typer.Option(metavar="J", min=1, max=256, help="Servers to run side by side.")] = 1,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the results here, or resume them.")] = None,
    as_json: AsJson = False,
) -> None:
    """Shoot at one or more goalies, and print their save rates."""
    from goalie.keeper.policies import DEFAULT_POLICY
    from goalie.trials.contestants import AWAITED, from_command, from_policy
    from goalie.trials.plan import Plan
    from goalie.trials.run import Run
    from goalie.trials.scenario import open_scenario

    goalies = *map(from_policy, policy or []), *map(from_command, goalie_cmd or []), *[AWAITED] * await_goalie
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
    )
    run = Run(plan, out=out, jobs=jobs)
    try:
        with progress_bar(plan.scenario.name, run.total) as advance:
            run.play(lambda result: advance(1))
    finally:
        if len(run.scores):
            (print_json if as_json else print_summary)(run.summary())


def print_summary(summary: dict[str, Any]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    figures = [figure for figure in summary.get("goalies", [summary]) if figure["trials"]]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("goalie", overflow="fold")
    for heading in ("trials", "saved", "95% interval", *figures[0]["outcomes"]):
        table.add_column(heading, justify="right", no_wrap=True)
    for figure in figures:
        interval = "{:.1%}-{:.1%}".format(*figure["ci95"])
        counts = map(str, figure["outcomes"].values())
        table.add_row(figure["goalie"], str(figure["trials"]), f"{figure['save_rate']:.1%}", interval, *counts)
    console.print(
        "Scenario {scenario} on {server}, seed {seed}: {seconds:.1f} s, {cycles_per_s:,.0f} cycles/s\n".format(
            **summary
        )
    )
    console.print(table, soft_wrap=False)
    for at, pair in enumerate(summary.get("differences", [])):
        difference, low, high = (100 * value for value in (pair["difference"], *pair["ci95"]))
        console.print(
            "\n" * (at == 0) + f"{pair['goalie']} against {pair['against']}: {difference:+.1f} points"
            f" (95% interval {low:+.1f} to {high:+.1f}, {pair['pairs']} pairs)"
        )
