import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

import goalie
from goalie.cli.common import POLICY_HELP, AsJson, Module, Seed, print_json, print_table, progress_bar

TRICK = "{trick}, from {distance[0]:g}-{distance[1]:g} m at {angle[0]:g} to {angle[1]:g} degrees"
RATE = "{save_rate:.1%} of {trials:,} fresh trials (95% interval {ci95[0]:.1%}-{ci95[1]:.1%})"


def probe(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the attacks, and their trials.")],
    policy: Annotated[str | None, typer.Option(metavar="X", help=POLICY_HELP)] = None,
    module: Module = None,
    goalie_cmd: Annotated[
        str | None,
        typer.Option(metavar="'CMD {host} {port} {team}'", help="Any goalie program; start with 'NAME: ' to name it."),
    ] = None,
    server: Annotated[str, typer.Option(metavar="mock|rcssserver", help="The server to start.")] = "rcssserver",
    trials: Annotated[int, typer.Option("-n", "--trials", metavar="N", help="For the test of each attack.")] = 400,
    episodes: Annotated[int, typer.Option(metavar="N", help="From which the striker learns.")] = 200_000,
    seed: Seed = 0,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="J", help="Servers, and threads, up to 256.  [default: one server, and every core]"),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find a goalie's weak spots."""
    with progress_bar() as on_progress:
        summary = goalie.probe(
            out=out,
            policy=policy,
            module=module,
            goalie_cmd=goalie_cmd,
            server=server,
            trials=trials,
            episodes=episodes,
            seed=seed,
            jobs=jobs,
            on_progress=on_progress,
        )
    (print_json if as_json else print_findings)(summary)


def print_findings(summary: dict[str, Any]) -> None:
    tricks = summary["tricks"]
    print("Probe of {goalie} on {server}, seed {seed}".format_map(summary), end="\n\n")
    print_table([["trick", "kept out"], *([name, f"{rate:.0%}"] for name, rate in tricks["survey"].items())])
    print(f"\nThe worst trick is {TRICK.format_map(tricks)}. It keeps out {RATE.format_map(tricks)}.")
    if striker := summary.get("striker"):
        print(f"\nA striker studied it in {striker['episodes']:,} episodes, and then ended its attacks like this:\n")
        habits = striker["habits"].items()
        rows = ([name, f"{habit['share']:.0%}", f"{habit['save_rate']:.0%}"] for name, habit in habits)
        print_table([["last kick", "share", "kept out"], *rows])
        print(f"\nOn {summary['server']} it keeps out {RATE.format_map(striker)}.")
    print(f"\nIts worst rate is {summary['save_rate']:.1%}, against the {summary['worst']}.")
    print(f"To play those attacks again: goalie trial --scenario {shlex.quote(summary['scenario'])}")
    print(f"To watch them: goalie report {shlex.quote(summary['run'])}")
