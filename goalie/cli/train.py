from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goalie.cli.common import AsJson, Force, Module, Seed, print_json, progress_bar

if TYPE_CHECKING:
    from goalie.training.history import History

MAX_EPISODES = 10**9

RecipeName = Annotated[str, typer.Option(metavar="NAME|FILE", help="champion, paper, qlvq, live, or a recipe file.")]
Server = Annotated[
    str | None,
    typer.Option(metavar="mock|rcssserver|HOST:PORT", help="Play on a live server.  [default: compiled episodes]"),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="J", min=1, max=256, help="Threads, or servers.  [default: every core, or one server]"),
]


def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the policy, or the one to resume.")],
    recipe: RecipeName = "champion",
    module: Module = None,
    seed: Seed = 0,
    episodes: Annotated[
        int | None,
        typer.Option("-n", "--episodes", metavar="N", min=1, max=MAX_EPISODES, help="Instead of the recipe's number."),
    ] = None,
    server: Server = None,
    start: Annotated[str | None, typer.Option("--from", metavar="X", help="A policy to refine.")] = None,
    experience: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Learn off-line, from what `goalie collect` wrote.")
    ] = None,
    jobs: Jobs = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Learn a policy. The first run also compiles, which takes up to a minute."""
    from goalie.errors import GoalieError
    from goalie.keeper.policies import open_policy
    from goalie.training.history import curve_file
    from goalie.training.recipe import open_recipe
    from goalie.training.train import train

    if episodes and experience:
        raise GoalieError("off-line learning uses every episode of the experience; drop --episodes")
    if start and Path(start).resolve() == out.resolve():
        raise GoalieError("--out must differ from --from, which is needed to resume")
    opened = open_recipe(recipe, module)
    with progress_bar(f"training {opened.name}") as show:
        training = train(
            opened.lasting(episodes) if episodes else opened,
            seed,
            server=server,
            start=open_policy(start, module) if start else None,
            experience=experience,
            out=out,
            force=force,
            jobs=jobs,
            on_progress=lambda history: show(history.learned, history.planned, _lately(history)),
        )
    _, cycles, seconds, save_rate, tests = training
    if as_json:
        figures = {"cycles": cycles, "seconds": round(seconds, 3), "save_rate": save_rate, "test_episodes": tests}
        print_json(figures | {"out": str(out), "curve": str(curve_file(out))})
    else:
        print(f"Wrote {out} and {curve_file(out)} after {cycles:,} cycles in {seconds:.1f} s.")
        print(f"It saves {save_rate:.1%} of {tests:,} fresh training episodes. Check it with `goalie trial`.")


def _lately(history: "History") -> str:
    return "".join(f"({saved / played:.0%} saved)" for _, played, saved in history.curve[-1:])


def collect(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the experience.")],
    episodes: Annotated[int, typer.Option("-n", "--episodes", metavar="N", min=1, max=MAX_EPISODES, help="How many.")],
    recipe: RecipeName = "champion",
    module: Module = None,
    seed: Seed = 0,
    server: Server = None,
    policy: Annotated[
        str | None, typer.Option(metavar="X", help="The policy to play.  [default: the recipe's actions at random]")
    ] = None,
    exploration: Annotated[
        float, typer.Option(metavar="E", min=0, max=1, help="How often that policy chooses at random.")
    ] = 0.15,
    jobs: Jobs = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play a recipe's episodes and keep them, for `goalie train --experience`."""
    from goalie.keeper.policies import open_policy
    from goalie.training.recipe import open_recipe
    from goalie.training.train import collect

    with progress_bar("collecting") as show:
        experience = collect(
            open_recipe(recipe, module),
            episodes,
            seed,
            policy=open_policy(policy, module) if policy else None,
            exploration=exploration,
            server=server,
            out=out,
            force=force,
            jobs=jobs,
            on_progress=lambda played: show(played, episodes, ""),
        )
    decisions, save_rate = len(experience.actions), float(experience.saves().mean())
    if as_json:
        print_json({"episodes": episodes, "decisions": decisions, "save_rate": save_rate, "out": str(out)})
    else:
        print(f"Wrote {out}: {episodes:,} episodes with {decisions:,} decisions. It saved {save_rate:.1%}.")
