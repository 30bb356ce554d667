from pathlib import Path
from typing import Annotated, Any

import typer

import goalie
from goalie.cli.common import POLICY_HELP, AsJson, Module, print_json

TALLY = "{messages} messages, {unparsed} of them skipped; {cycles} cycles; {commands} commands."


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording, a capture, a plain log, or a game log.")],
    policy: Annotated[
        str | None, typer.Option(metavar="X", help=f"{POLICY_HELP}  [default: the recording's own]")
    ] = None,
    module: Module = None,
    who: Annotated[str, typer.Option(metavar="NAME", help="Whose messages, in a capture of several.")] = "goalie",
    check: Annotated[bool, typer.Option("--check", help="Fail unless the commands are the recorded ones.")] = False,
    show: Annotated[bool, typer.Option("--show", help="Print each cycle's belief and commands.")] = False,
    as_json: AsJson = False,
) -> None:
    """Feed a recording to the keeper offline, or list the shots in a game log."""
    summary = goalie.replay(file, policy=policy, module=module, who=who, check=check, show=show and not as_json)
    if as_json:
        print_json(summary)
    elif "shots" in summary:
        print_game(summary)
    elif check:
        print(TALLY.format_map(summary), "Every command is the recorded one.")
    else:
        print(TALLY.format_map(summary))


def print_game(game: dict[str, Any]) -> None:
    if teams := game["teams"]:
        score = game["score"]
        print(f"{teams['l']} {score['l']} - {score['r']} {teams['r']}")
    if game["cycles"]:
        print(f"{game['cycles']} cycles; the log ends at time {game['last_time']}, in {game['last_play_mode']}.")
    else:
        print("The log holds no cycle of play.")
    if game["cut_short"]:
        print(f"Warning: {game['cut_short']}.")
    print("Goals:", ", ".join(f"{goal['time']} ({goal['side']})" for goal in game["goals"]) or "none")
    print("Shots, as seen by the goalie who faced them:" if game["shots"] else "Shots: none")
    for shot in game["shots"]:
        line = "{time:6}  at goal {goal}  from ({x:6.2f}, {y:6.2f})  velocity ({vx:5.2f}, {vy:5.2f})".format(**shot)
        print(line + "  goal" * shot["is_goal"])
