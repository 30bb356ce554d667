from pathlib import Path
from typing import Annotated

import typer

from goalie.cli.common import AsJson, Seed, print_json, progress_bar


def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the policy.")],
    recipe: Annotated[str, typer.Option(metavar="NAME|FILE", help="champion, paper, or a recipe file.")] = "champion",
    seed: Seed = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Learn a policy. The first run also compiles, which takes up to a minute."""
    from goalie.files import check_writable
    from goalie.policy import save_policy
    from goalie.training.recipe import open_recipe
    from goalie.training.train import TEST_EPISODES, train

    opened = open_recipe(recipe)
    check_writable(out, may_exist=force)
    with progress_bar(f"training {opened.name}", sum(stage.episodes for stage in opened.stages)) as advance:
        policy, cycles, seconds, save_rate = train(opened, seed, on_progress=advance)
    save_policy(policy, out)
    if as_json:
        print_json({"cycles": cycles, "seconds": round(seconds, 3), "save_rate": save_rate, "out": str(out)})
    else:
        print(f"Wrote {out} after {cycles:,} cycles in {seconds:.1f} s.")
        print(f"It saves {save_rate:.1%} of {TEST_EPISODES:,} fresh training episodes. Check it with `goalie trial`.")
