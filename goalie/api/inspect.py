"""`goalie.inspect`"""

from collections.abc import Callable
from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.options import optional_path
from goalie.api.output import Summary, as_printed, ignore
from goalie.files import beside_policy
from goalie.keeper.policies import find_policy
from goalie.reports.figure_page import Sheet
from goalie.reports.inspection import describe_policy, inspect_policy


@with_checked_types
def inspect(
    policy: str | Path,
    *,
    out: str | Path | None = None,
    force: bool = False,
    on_page: Callable[[Sheet, Path], None] = ignore,
) -> Summary:
    """Return how a policy was made, and draw what it does on a page, by default beside the policy.

    `on_page` is given the page's tables and pictures, and its path.
    """
    found = find_policy(policy)
    path = Path(policy)
    page = optional_path(out) or beside_policy(path, ".html")
    sheet = inspect_policy(found, path.name.removesuffix(".npz"), page, force=force)
    on_page(sheet, page)
    return as_printed(describe_policy(found) | {"out": str(page)})
