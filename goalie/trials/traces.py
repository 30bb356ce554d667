"""What happened in each cycle of a trial, for a report to play back or a learner to learn from."""

from collections import deque
from typing import Any, Literal

from goalie.keeper.keeper import Decision
from goalie.physics.geometry import wrap
from goalie.physics.pitch import LEFT
from goalie.protocol.messages import SeeGlobal
from goalie.trials.trainer import Trainer

MAX_FRAMES = 400
MAX_DECISIONS = 5000  # enough for a half

Trace = Literal["frames", "choices", "views"]


class Tracer:
    """Joins the trainer's view with the goalie's reasons, where the goalie is ours."""

    def __init__(self, kind: Trace) -> None:
        self._kind = kind
        self._decisions: deque[Decision] = deque(maxlen=MAX_DECISIONS)

    def note(self, decision: Decision) -> None:
        self._decisions.append(decision)

    def trace(self, trainer: Trainer, views: list[SeeGlobal]) -> list[dict[str, Any]]:
        decisions = {decision.time: decision for decision in reversed(self._decisions)}
        self._decisions.clear()
        if self._kind == "views":
            return [{"view": view} for view in views]
        if self._kind == "choices":
            # In the cycle of the reset itself, the goalie may still have acted on what came before it.
            times = range(trainer.reset_time + 1, views[-1].time if views else 0)
            made = ((time, decisions[time].choice) for time in times if time in decisions)
            return [{"cycle": time - trainer.reset_time + 1, "choice": choice} for time, choice in made if choice]
        return [_frame(trainer, view, decisions.get(view.time)) for view in views[-MAX_FRAMES:]]


def _frame(trainer: Trainer, view: SeeGlobal, decision: Decision | None) -> dict[str, Any]:
    half_turn = 0.0 if trainer.side == LEFT else 180.0
    frame: dict[str, Any] = {"time": view.time, "ball": _xy(view.ball_pos * trainer.side), "players": []}
    for player in view.players:
        is_goalie = (player.team, player.number) == trainer.goalie
        role = "goalie" if is_goalie else "mate" if player.team == trainer.goalie.team else "opponent"
        frame["players"].append([role, *_xy(player.pos * trainer.side), wrap(player.body + half_turn), player.neck])
    if decision:
        frame["belief"] = [*_xy(decision.pos), *_xy(decision.ball_pos), *_xy(decision.ball_vel)]
        frame["commands"] = "".join(map(str, decision.commands))
        if choice := decision.choice:
            frame["choice"] = [
                choice.table,
                choice.cell,
                choice.action,
                [value and round(value, 3) for value in choice.values],
            ]
    return frame


def _xy(point: complex) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]
