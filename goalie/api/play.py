"""`goalie.play`"""

import asyncio
import logging
from pathlib import Path

from goalie.agent import play as agent
from goalie.api.argument_types import with_checked_types
from goalie.api.event_loop import callers_loop_set_aside
from goalie.api.options import checked_seed, in_range, whole_number
from goalie.api.output import OnSummary, Summary, ignore
from goalie.client.connection import NEWEST_VERSION
from goalie.keeper.policies import DEFAULT_POLICY

LAST_SHIRT = 11

log = logging.getLogger(__name__)


@with_checked_types
def play(
    *,
    host: str = "127.0.0.1",
    port: int = 6000,
    team: str = agent.DEFAULT_TEAM,
    policy: str | Path = DEFAULT_POLICY,
    module: str | Path | None = None,
    protocol: int = NEWEST_VERSION,
    record: str | Path | None = None,
    reconnect: int | None = None,
    seed: int = 0,
    on_summary: OnSummary = ignore,
) -> Summary:
    """Join a server as a team's goalie, until the match ends or Ctrl-C, and return the counts of what it played.

    `on_summary` is given the same counts, also when a fault ends the match.
    """
    joined: list[agent.Goalie] = []

    def on_join(goalie: agent.Goalie) -> None:
        joined.append(goalie)
        senses = goalie.keeper.senses
        side = f" on the {'left' if senses.side > 0 else 'right'}," if senses.knows_side else ""
        log.info("joined %s:%d for %s,%s with protocol %d", host, port, team, side, goalie.connection.version)

    try:
        with callers_loop_set_aside():
            playing = agent.play(
                host,
                whole_number("--port", port),
                team,
                policy,
                module=module,
                version=whole_number("--protocol", protocol),
                reconnect=None if reconnect is None else in_range("--reconnect", reconnect, 1, LAST_SHIRT),
                record=record,
                seed=checked_seed(seed),
                on_join=on_join,
            )
            asyncio.run(playing)
    except KeyboardInterrupt:
        if not joined:  # once it has played, being stopped is a normal end
            raise
    finally:
        if joined:
            on_summary(joined[0].tally())
    return joined[0].tally()
