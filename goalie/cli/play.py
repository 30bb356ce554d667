from pathlib import Path
from typing import Annotated

import typer

import goalie
from goalie.cli.common import POLICY_HELP, AsJson, Module, Protocol, Seed, print_summary

TALLY = "Played {cycles} cycles and missed {missed_cycles}; skipped {unparsed} of {messages} messages."


def play(
    host: Annotated[str, typer.Option("-h", "--host", metavar="H", help="The server's name or address.")] = "127.0.0.1",
    port: Annotated[int, typer.Option("-p", "--port", metavar="P", help="The server's port for players.")] = 6000,
    team: Annotated[str, typer.Option("-t", "--team", metavar="T", help="The team to join.")] = "Keepers",
    policy: Annotated[str, typer.Option(metavar="X", help=POLICY_HELP)] = "champion",
    module: Module = None,
    protocol: Protocol = 19,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all datagrams to a new file.")] = None,
    reconnect: Annotated[
        int | None, typer.Option(metavar="N", help="Take over shirt N, from 1 to 11, when play next stops.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Join a server as a team's goalie, until the match ends or Ctrl-C."""
    goalie.play(
        host=host,
        port=port,
        team=team,
        policy=policy,
        module=module,
        protocol=protocol,
        record=record,
        reconnect=reconnect,
        seed=seed,
        on_summary=lambda tally: print_summary(tally, TALLY, as_json),
    )
