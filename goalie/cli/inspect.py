from pathlib import Path
from typing import Annotated

import typer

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
    from goalie.files import beside_policy
    from goalie.keeper.policies import find_policy
    from goalie.reports.inspection import describe_policy, inspect_policy

    found = find_policy(policy)
    page = out or beside_policy(Path(policy), ".html")
    sheet = inspect_policy(found, Path(policy).name.removesuffix(".npz"), page, force=force)
    if as_json:
        print_json(describe_policy(found) | {"out": str(page)})
    else:
        print_sheet(sheet, page)
