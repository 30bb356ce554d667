from pathlib import Path
from typing import Annotated

import typer

import goalie
from goalie.cli.common import POLICY_HELP, AsJson, Force, print_json, print_sheet


def inspect(
    policy: Annotated[str, typer.Argument(metavar="X", help=POLICY_HELP)],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The page.  [default: the policy's name, with .html]")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Say how a policy was made, and draw what it does."""
    if as_json:
        print_json(goalie.inspect(policy, out=out, force=force))
    else:
        goalie.inspect(policy, out=out, force=force, on_page=print_sheet)
