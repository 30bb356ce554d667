"""`goalie.replay`"""

from pathlib import Path
from typing import TYPE_CHECKING

from goalie.api.argument_types import with_checked_types
from goalie.api.output import Summary, as_printed, ignore
from goalie.errors import GoalieError
from goalie.records.rcg import is_game_log

if TYPE_CHECKING:
    from goalie.keeper.keeper import Decision


@with_checked_types
def replay(
    file: str | Path,
    *,
    policy: str | Path | None = None,
    module: str | Path | None = None,
    who: str = "goalie",
    check: bool = False,
    show: bool = False,
) -> Summary:
    """Feed a recording to the keeper offline and return the counts, or return the goals and shots in a game log.

    `show` prints each cycle's belief and commands. `check` raises at the first command that is not the recorded one.
    """
    file = Path(file)
    # Each kind of file needs its own libraries, and a game log needs no numpy.
    if is_game_log(file):
        from goalie.trials.logged_shots import describe_game

        if check or policy:
            raise GoalieError(f"a game log holds no goalie's messages; try `goalie trial --scenario {file}`")
        return as_printed(describe_game(file))

    from goalie.agent import replay as agent

    on_decision = _print_decision if show else ignore
    return agent.replay(file, policy, module=module, who=who, check=check, on_decision=on_decision)


def _print_decision(decision: "Decision") -> None:
    belief = f"at {_place(decision.pos)} ball {_place(decision.ball_pos)}"
    commands = "".join(map(str, decision.commands))
    reason = f"cell {decision.choice.cell}: {decision.choice.action}" if decision.choice else ""
    print(f"{decision.time:5}", belief, commands, reason)


def _place(point: complex) -> str:
    return f"({point.real:6.2f}, {point.imag:6.2f})"
