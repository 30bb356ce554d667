from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from goalie.cli.common import POLICY_HELP, AsJson, Module, print_json

if TYPE_CHECKING:
    from goalie.keeper.keeper import Decision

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
    from goalie.errors import GoalieError
    from goalie.records.rcg import is_game_log

    if is_game_log(file):
        from goalie.trials.logged_shots import describe_game

        if check or policy:
            raise GoalieError(f"a game log holds no goalie's messages; try `goalie trial --scenario {file}`")
        (print_json if as_json else print_game)(describe_game(file))
        return

    from goalie.agent.replay import replay

    on_decision = print_decision if show and not as_json else lambda decision: None
    tally = replay(file, policy, module=module, who=who, check=check, on_decision=on_decision)
    if as_json:
        print_json(tally)
    else:
        print(TALLY.format(**tally), *["Every command is the recorded one."] * check)


def print_decision(decision: "Decision") -> None:
    places = (f"({point.real:6.2f}, {point.imag:6.2f})" for point in (decision.pos, decision.ball_pos))
    reason = f"cell {decision.choice.cell}: {decision.choice.action}" if decision.choice else ""
    print(f"{decision.time:5}", "at {} ball {}".format(*places), "".join(map(str, decision.commands)), reason)


def print_game(game: dict[str, Any]) -> None:
    teams, score = game["teams"], game["score"]
    if teams:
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
