"""What every trial's script works with: the cast, and the pitch as the goalie sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from goalie.client.trainer import Cycle, TrainerConnection
from goalie.errors import GoalieError
from goalie.physics.geometry import wrap
from goalie.physics.modes import Mode, is_play_mode, read_call
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT
from goalie.protocol.commands import ChangeMode, Command, MoveBall, MovePlayer, Word
from goalie.protocol.messages import SeeGlobal, TruePlayer

PARKING = complex(0.0, -30.0)


class Shirt(NamedTuple):
    team: str
    number: int


@dataclass
class Stage:
    """Places that go in and come out are the goalie's: it defends the left goal, whichever side it is on."""

    trainer: TrainerConnection
    params: ServerParams
    goalie: Shirt
    side: int

    def find(self, view: SeeGlobal, shirt: Shirt) -> TruePlayer:
        for player in view.players:
            if player.number == shirt.number and player.team == shirt.team:
                return player
        who = "the goalie" if shirt == self.goalie else f"player {shirt.number}"
        raise GoalieError(f"{who} of {shirt.team} has left the pitch")

    def place(self, shirt: Shirt, pos: complex, body: float) -> MovePlayer:
        return MovePlayer(*shirt, pos * self.side, wrap(body if self.side == LEFT else body + 180.0))

    def reset(self, players: Iterable[MovePlayer], ball: complex) -> list[Command]:
        """Leaving play clears the referee's memory, and parking the ball keeps it from displacing anyone."""
        return [
            ChangeMode("before_kick_off"),
            MoveBall(PARKING),
            *players,
            MoveBall(ball * self.side),
            Word("recover"),
            ChangeMode("play_on"),
        ]

    def stoppages(self, cycle: Cycle) -> list[tuple[Mode, bool]]:
        """The play modes called in this cycle, and whether each names the goalie's side."""
        calls = (call for word in cycle.calls if (call := read_call(word)) and is_play_mode(call[0]))
        return [(mode, side == self.side) for mode, side in calls]
