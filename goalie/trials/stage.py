"""What every trial's script works with: the cast, and the pitch as the goalie sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from goalie.client.trainer import Cycle, Script, TrainerConnection
from goalie.errors import GoalieError
from goalie.physics.geometry import wrap
from goalie.physics.modes import Mode, is_play_mode, read_call
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT
from goalie.protocol.commands import ChangeMode, MoveBall, MovePlayer, Reseed, Word
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.world.shots import Outcome, is_save

RECOVER = Word("recover")
PARKING = complex(0.0, -30.0)


@dataclass
class Attempt:
    """What became of one set-up. Without an outcome it was void, and the trial draws another."""

    origin: complex | None
    outcome: str | None = None
    goals: int = 0
    faults: int = 0
    target_y: float | None = None  # where a shot was heading, on the goal line
    views: list[SeeGlobal] = field(default_factory=list)  # from the start of the action

    def ends(self, outcome: Outcome) -> "Attempt":
        self.outcome, self.goals = outcome.name.lower(), int(not is_save(outcome))
        self.faults = int(outcome == Outcome.FAULT)
        return self


class Shirt(NamedTuple):
    team: str
    number: int


@dataclass
class Stage:
    """Places that go in and come out are the goalie's: it defends the left goal, whichever side it is on."""

    trainer: TrainerConnection
    params: ServerParams
    goalie: Shirt
    side: int  # whose goal it guards, which only a shoot-out changes
    reset_time: int = 0  # of the first cycle after the latest reset

    def find(self, view: SeeGlobal, shirt: Shirt) -> TruePlayer:
        for player in view.players:
            if player.number == shirt.number and player.team == shirt.team:
                return player
        who = "the goalie" if shirt == self.goalie else f"player {shirt.number}"
        raise GoalieError(f"{who} of {shirt.team} has left the pitch")

    def place(self, shirt: Shirt, pos: complex, body: float) -> MovePlayer:
        return MovePlayer(*shirt, pos * self.side, wrap(body if self.side == LEFT else body + 180.0))

    def reset(self, players: Iterable[MovePlayer], ball: complex, noise_seed: int) -> Script[Cycle]:
        """Start afresh. Returns the first cycle after that, without the calls that belong to the trial before.

        Leaving play clears the referee's memory, and parking the ball keeps it from displacing anyone.
        """
        stop, start = ChangeMode("before_kick_off"), ChangeMode("play_on")
        cycle = yield [
            Reseed(noise_seed),
            stop,
            MoveBall(PARKING),
            *players,
            MoveBall(ball * self.side),
            RECOVER,
            start,
        ]
        while "play_on" not in cycle.calls:
            cycle = yield []
        self.reset_time = cycle.view.time
        return Cycle(cycle.view, cycle.calls[len(cycle.calls) - cycle.calls[::-1].index("play_on") :])

    def stoppages(self, cycle: Cycle) -> list[tuple[Mode, bool]]:
        """The play modes called in this cycle, and whether each names the goalie's side."""
        calls = (call for word in cycle.calls if (call := read_call(word)) and is_play_mode(call[0]))
        return [(mode, side == self.side) for mode, side in calls]
