from pathlib import Path
from typing import Annotated, Any

import typer

import goalie
from goalie.cli.common import AsJson, Force, Module, Seed, print_summary, print_table, progress_bar

TRAINED = (
    "Wrote {out} and {curve} after {cycles:,} cycles in {seconds:.1f} s.\n"
    "It saves {save_rate:.1%} of {test_episodes:,} fresh training episodes. Check it with `goalie trial`."
)
COLLECTED = "Wrote {out}: {episodes:,} episodes with {decisions:,} decisions. It saved {save_rate:.1%}."

RecipeName = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="champion, tabular, paper, qlvq, live, or a recipe file.")
]
Server = Annotated[
    str | None,
    typer.Option(metavar="mock|rcssserver|HOST:PORT", help="Play on a live server.  [default: compiled episodes]"),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="J", help="Threads, or servers, up to 256.  [default: every core, or one server]"),
]


def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the policy, or the one to resume.")],
    recipe: RecipeName = "champion",
    module: Module = None,
    seed: Seed = 0,
    episodes: Annotated[
        int | None,
        typer.Option("-n", "--episodes", metavar="N", help="Instead of the recipe's number."),
    ] = None,
    server: Server = None,
    from_: Annotated[str | None, typer.Option("--from", metavar="X", help="A policy to refine.")] = None,
    experience: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Learn off-line, from what `goalie collect` wrote.")
    ] = None,
    rival: Annotated[
        str | None,
        typer.Option(metavar="'CMD {host} {port} {team}'", help="With --from: one player of a team to prepare for."),
    ] = None,
    games: Annotated[
        list[Path] | None,
        typer.Option(metavar="LOG|DIR", help="With --from: game logs of a team to prepare for. It can be repeated."),
    ] = None,
    team: Annotated[
        str | None, typer.Option(metavar="NAME", help="That team in the logs.  [default: the one that is in them all]")
    ] = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="To watch that team in, and to test with.  [default: 500]")
    ] = None,
    jobs: Jobs = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Learn a policy. The first run also compiles, which takes about two minutes."""
    with progress_bar() as on_progress:
        summary = goalie.train(
            out=out,
            recipe=recipe,
            module=module,
            seed=seed,
            episodes=episodes,
            server=server,
            from_=from_,
            experience=experience,
            rival=rival,
            games=games,
            team=team,
            trials=trials,
            jobs=jobs,
            force=force,
            on_progress=on_progress,
        )
    print_summary(summary, TRAINED, as_json)
    if "test" in summary and not as_json:
        print_refinement(summary)


def print_refinement(summary: dict[str, Any]) -> None:
    if "rival" in summary:
        print("\nIt practised against attackers who copy {kicks:,} kicks by {rival}.".format_map(summary))
    rows = [["table", "most common change", "cells changed", "of its look-ups"]]
    for name, table in summary["changes"].items():
        switch = "{from} to {to}".format_map(table["switches"][0]) if table["switches"] else "none"
        rows.append([name, switch, "{changed_cells:,} of {cells:,}".format_map(table), f"{table['share']:.1%}"])
    print()
    print_table(rows, words=2)
    test = summary["test"]
    low, high = (100 * end for end in test["ci95"])
    verdict = "That helped" if low > 0 else "That did harm" if high < 0 else "That may be chance"
    print("\nIn {trials:,} fresh trials of {of}, it kept out {before:.1%} before and {after:.1%} now.".format_map(test))
    print(f"{verdict}: the 95% interval of the gain is {low:+.1f} to {high:+.1f} points.")


def collect(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the experience.")],
    episodes: Annotated[int, typer.Option("-n", "--episodes", metavar="N", help="How many.")],
    recipe: RecipeName = "champion",
    module: Module = None,
    seed: Seed = 0,
    server: Server = None,
    policy: Annotated[
        str | None, typer.Option(metavar="X", help="The policy to play.  [default: the recipe's actions at random]")
    ] = None,
    exploration: Annotated[
        float, typer.Option(metavar="E", help="How often that policy chooses at random, from 0 to 1.")
    ] = 0.15,
    jobs: Jobs = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play a recipe's episodes and keep them, for `goalie train --experience`."""
    with progress_bar() as on_progress:
        summary = goalie.collect(
            out=out,
            episodes=episodes,
            recipe=recipe,
            module=module,
            seed=seed,
            server=server,
            policy=policy,
            exploration=exploration,
            jobs=jobs,
            force=force,
            on_progress=on_progress,
        )
    print_summary(summary, COLLECTED, as_json)
