from pathlib import Path
from typing import Annotated, Any

import typer

import goalie
from goalie.cli.common import (
    POLICY_HELP,
    AsJson,
    Module,
    Protocol,
    Seed,
    print_json,
    print_table,
    printed_afterwards,
    progress_bar,
)

HEADING = "Scenario {title} on {server}, seed {seed}: {seconds:.1f} s, {cycles_per_s:,.0f} cycles/s"


def trial(
    scenario: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="paper, corners, close, broad, tricks, attack, match, penalties, a scenario file, or a game log.",
        ),
    ] = "paper",
    trials: Annotated[
        int | None, typer.Option("-n", "--trials", metavar="N", help="For each goalie.  [default: the scenario's own]")
    ] = None,
    seed: Seed = 0,
    server: Annotated[
        str, typer.Option(metavar="mock|rcssserver|HOST:PORT", help="A server to start, or to join.")
    ] = "mock",
    policy: Annotated[list[str] | None, typer.Option(metavar="X", help=f"{POLICY_HELP} Repeat it to compare.")] = None,
    module: Module = None,
    goalie_cmd: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'CMD {host} {port} {team}'",
            help="Any goalie program; start with 'NAME: ' to name it. Repeat it to compare.",
        ),
    ] = None,
    await_goalie: Annotated[bool, typer.Option("--await-goalie", help="Wait for a goalie started elsewhere.")] = False,
    rival: Annotated[
        str | None,
        typer.Option(
            metavar="'CMD {host} {port} {team}'",
            help="One player of any team, to play the attackers of attack, penalties or match; 'NAME: ' names it.",
        ),
    ] = None,
    rival_goalie: Annotated[
        str | None,
        typer.Option(metavar="'CMD ...'", help="The rival's number 1, as a goalie.  [default: as --rival]"),
    ] = None,
    side: Annotated[str | None, typer.Option(metavar="left|right", help="The goalie's side.  [default: left]")] = None,
    realtime: Annotated[bool, typer.Option("--realtime", help="Ten cycles a second, as in a match.")] = False,
    protocol: Protocol = 19,
    only: Annotated[int | None, typer.Option(metavar="K", help="Play trial K alone.")] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="J", help="Servers side by side, up to 256.  [default: 1; in memory, every core]"),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to play on.")] = None,
    end_match: Annotated[bool, typer.Option("--end-match", help="Afterwards, call time on a joined server.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the results here, or resume them.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue --out, and vouch that its programs have not changed.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Shoot at one or more goalies, and print how many they keep out."""
    with printed_afterwards(print_json if as_json else print_scores) as on_summary, progress_bar() as on_progress:
        goalie.trial(
            scenario=scenario,
            trials=trials,
            seed=seed,
            server=server,
            policy=policy,
            module=module,
            goalie_cmd=goalie_cmd,
            await_goalie=await_goalie,
            rival=rival,
            rival_goalie=rival_goalie,
            side=side,
            realtime=realtime,
            protocol=protocol,
            only=only,
            jobs=jobs,
            scheduler=scheduler,
            end_match=end_match,
            out=out,
            resume=resume,
            on_progress=on_progress,
            on_summary=on_summary,
        )


def print_scores(summary: dict[str, Any]) -> None:
    from goalie.records.summary_text import table_of, title_of

    rows, differences = table_of(summary)
    print(HEADING.format(title=title_of(summary["scenario"], summary.get("rival")), **summary), end="\n\n")
    print_table(rows, words=2 if "trick" in rows[0] else 1)
    if differences:
        print("", *differences, sep="\n")
