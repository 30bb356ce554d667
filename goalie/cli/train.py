from pathlib import Path
from typing import Annotated

import typer

import goalie
from goalie.cli.common import AsJson, Force, Module, Seed, print_summary, progress_bar

TRAINED = (
    "Wrote {out} and {curve} after {cycles:,} cycles in {seconds:.1f} s.\n"
    "It saves {save_rate:.1%} of {test_episodes:,} fresh training episodes. Check it with `goalie trial`."
)
COLLECTED = "Wrote {out}: {episodes:,} episodes with {decisions:,} decisions. It saved {save_rate:.1%}."

RecipeName = Annotated[str, typer.Option(metavar="NAME|FILE", help="champion, paper, qlvq, live, or a recipe file.")]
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
    jobs: Jobs = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Learn a policy. The first run also compiles, which takes up to a minute."""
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
            jobs=jobs,
            force=force,
            on_progress=on_progress,
        )
    print_summary(summary, TRAINED, as_json)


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
