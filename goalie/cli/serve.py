from typing import Annotated

import typer

import goalie
from goalie.cli.common import Seed


def serve(
    options: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[server::NAME=VALUE | player::NAME=VALUE | include=FILE]...", help="As for rcssserver."
        ),
    ] = None,
    bind: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    seed: Seed = 0,
) -> None:
    """Run the mock server, until Ctrl-C."""
    goalie.serve(options, bind=bind, seed=seed)
