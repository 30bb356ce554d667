"""`goalie.serve`"""

from collections.abc import Iterable
from contextlib import suppress

from goalie.api.argument_types import with_checked_types
from goalie.api.options import checked_seed, listed
from goalie.mock import udp


@with_checked_types
def serve(options: str | Iterable[str] | None = None, *, bind: str = udp.LOOPBACK, seed: int = 0) -> None:
    """Run the mock server with rcssserver's options, until Ctrl-C or until `auto_mode` ends the match."""
    with suppress(KeyboardInterrupt):
        udp.serve(listed(options), bind=bind, seed=checked_seed(seed))
