import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goalie.cli.common import POLICY_HELP, AsJson, Module, Protocol, Seed

if TYPE_CHECKING:
    from goalie.agent.play import Goalie

TALLY = "Played {cycles} cycles and missed {missed_cycles}; skipped {unparsed} of {messages} messages."

log = logging.getLogger(__name__)


def play(
    host: Annotated[str, typer.Option("-h", "--host", metavar="H", help="The server's name or address.")] = "127.0.0.1",
    port: Annotated[int, typer.Option("-p", "--port", metavar="P", help="The server's port for players.")] = 6000,
    team: Annotated[str, typer.Option("-t", "--team", metavar="T", help="The team to join.")] = "Keepers",
    policy: Annotated[str, typer.Option(metavar="X", help=POLICY_HELP)] = "champion",
    module: Module = None,
    protocol: Protocol = 19,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all datagrams to a new file.")] = None,
    reconnect: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=11, help="Take over shirt N, when play next stops.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Join a server as a team's goalie, until the match ends or Ctrl-C."""
    import asyncio

    from goalie.agent.play import play

    joined: list[Goalie] = []

    def on_join(goalie: "Goalie") -> None:
        joined.append(goalie)
        senses = goalie.keeper.senses
        side = f" on the {'left' if senses.side > 0 else 'right'}," if senses.knows_side else ""
        log.info("joined %s:%d for %s,%s with protocol %d", host, port, team, side, goalie.connection.version)

    try:
        asyncio.run(
            play(
                host,
                port,
                team,
                policy,
                module=module,
                version=protocol,
                reconnect=reconnect,
                record=record,
                seed=seed,
                on_join=on_join,
            )
        )
    except KeyboardInterrupt:
        if not joined:  # once it has played, being stopped is a normal end
            raise
    finally:
        for tally in (goalie.tally() for goalie in joined):
            print(json.dumps(tally) if as_json else TALLY.format(**tally))
