from pathlib import Path
from typing import Annotated

import typer

from goalie.cli.common import POLICY_HELP, AsJson, print_json, print_sheet


def inspect(
    policy: Annotated[str, typer.Argument(metavar="X", help=POLICY_HELP)],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The page.  [default: the policy's name, with .html]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say how a policy was made, and draw what it does."""
    from goalie.keeper.policies import find_policy
    from goalie.reports.inspection import describe_policy, inspect_policy

    found, page = find_policy(policy), out or Path(policy).with_suffix(".html")
    sheet = inspect_policy(found, Path(policy).stem, page)
    if as_json:
        print_json(describe_policy(found) | {"out": str(page)})
    else:
        print_sheet(sheet, page)
