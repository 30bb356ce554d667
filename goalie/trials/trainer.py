"""What the trainer does for every kind of trial: setting players up, and seeing that the right ones are playing."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from goalie.client.trainer import Cycle, Script, TrainerConnection
from goalie.errors import GoalieError
from goalie.physics.geometry import polar, wrap
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT, OWN_GOAL
from goalie.protocol.commands import ChangeMode, Command, MoveBall, MovePlayer, Reseed, Substitute, Word
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.records.results import Void
from goalie.trials.scoring.activity import Activity, has_stirred
from goalie.trials.scoring.attempt import VoidDrawError

PARKING = complex(0.0, -30.0)
LINE_UP_CYCLES = 40
LATE_CYCLES = 5  # that a datagram is waited for
MAX_TRIES = 50  # of commands that the server does not confirm
HANG_CYCLES = 2  # some teams miss a single `think` now and then
IDLE_CYCLES = 60  # without a sign of life, after which a goalie counts as stuck

_CARD = re.compile(r"(yellow|red)_card_([lr])_(\d+)")


class DropoutError(GoalieError):
    """A player other than the goalie is gone. A fresh game can go on from there."""


class Shirt(NamedTuple):
    team: str
    number: int

    def __str__(self) -> str:
        return f"player {self.number} of {self.team}"


def refuse_uninvited(view: SeeGlobal, roster: Collection[Shirt]) -> None:
    for player in view.players:
        if (shirt := Shirt(player.team, player.number)) not in roster:
            raise GoalieError(
                f"{shirt} is on the pitch, but has no part in the scenario; "
                "see that each command starts one player only, and that nobody else joins"
            )


@dataclass
class Trainer:
    """Places that go in and come out are the goalie's: it defends the left goal, whichever side it is on."""

    connection: TrainerConnection
    params: ServerParams
    goalie: Shirt
    side: int  # whose goal it guards, which only a shoot-out changes
    roster: set[Shirt]  # all who should be on the pitch
    on_reset: Callable[[int], None] = lambda seed: None
    reset_time: int = 0  # of the first cycle after the latest reset
    _activity: Activity = field(default_factory=Activity)
    _booked: list[Shirt] = field(default_factory=list)

    def find(self, view: SeeGlobal, shirt: Shirt) -> TruePlayer:
        for player in view.players:
            if player.number == shirt.number and player.team == shirt.team:
                return player
        if shirt == self.goalie:
            raise GoalieError(f"the goalie of {shirt.team} has left the pitch")
        raise DropoutError(f"{shirt} has left the pitch")

    def call_roll(self, cycle: Cycle) -> None:
        """Raise unless exactly those on the roster are playing. Every script does this in every cycle."""
        if self.connection.stalls >= HANG_CYCLES:
            raise VoidDrawError(Void.STALL)
        for call in cycle.calls:
            if card := _CARD.fullmatch(call.text):
                self._show_card(card[1], Shirt(self.connection.team_names[card[2]], int(card[3])))
        if {player[:2] for player in cycle.view.players} != self.roster:
            refuse_uninvited(cycle.view, self.roster)
            for shirt in (self.goalie, *self.roster):
                self.find(cycle.view, shirt)
        if not self.connection.is_synchronous:
            self._activity.note(cycle.view)
            for shirt in self.roster - {self.goalie}:
                if self._activity.has_seized_up(shirt):
                    raise DropoutError(f"{shirt} has stopped playing")

    def place(self, shirt: Shirt, pos: complex, body: float) -> MovePlayer:
        return MovePlayer(*shirt, pos * self.side, wrap(body if self.side == LEFT else body + 180.0))

    def reset(self, players: Sequence[MovePlayer], ball: complex, seed: int) -> Script[SeeGlobal]:
        """Start afresh, and return the first view of the new set-up.

        Leaving play clears the referee's memory, and parking the ball keeps it from displacing anyone. A second card
        would send a player off for the rest of the run, and a substitute has none.
        """
        commands: list[Command] = [
            Reseed(seed),
            ChangeMode("before_kick_off"),
            *(Substitute(*shirt, 0) for shirt in self._booked),
            MoveBall(PARKING),
            *players,
            MoveBall(ball * self.side),
            Word("recover"),
            ChangeMode("play_on"),
        ]
        answers = Counter(change_mode=2, move=len(players) + 2, recover=1, change_player_type=len(self._booked))
        self._booked = []
        self.on_reset(seed)
        for _ in range(MAX_TRIES):
            sent_at = self.connection.time
            self.connection.confirmed.clear()
            for wait in range(LATE_CYCLES):
                cycle = yield [] if wait else commands
                self.call_roll(cycle)
                if self.connection.confirmed >= answers and cycle.view.time > sent_at:
                    self.reset_time = cycle.view.time
                    return cycle.view
        raise unconfirmed("a set-up")

    def kick_off(self) -> Script[Cycle]:
        """Returns the first cycle in which the clock runs."""
        for _ in range(LINE_UP_CYCLES):
            self.call_roll((yield []))
        start = self.connection.time
        for _ in range(MAX_TRIES):
            for wait in range(4 * LATE_CYCLES):  # a second `start` would break off a shoot-out
                cycle = yield [] if wait else [Word("start")]
                if cycle.view.time > start:
                    return cycle
        raise unconfirmed("the kick-off")

    def await_answers(self) -> Script[None]:
        """After an attempt in synch mode, see whether a missed `think` at its end was the start of a hang."""
        while self.connection.stalls:
            self.call_roll((yield []))

    def await_sign_of_life(self, *, is_game: bool, has_halves: bool) -> Script[None]:
        """For a goalie program in real time, before its trial is counted.

        A half is long enough to tell by. After a penalty the goalie is watched, and elsewhere tempted with the ball.
        """
        if has_halves:
            is_alive = not self._activity.is_goalie_asleep(self.goalie)
        elif is_game:
            is_alive = yield from self._stirs_within(IDLE_CYCLES, None)
        else:
            is_alive = (yield from self._stirs_within(LATE_CYCLES, None)) or (yield from self._goes_for_ball())
        if not is_alive:
            raise GoalieError(
                "the goalie has not moved, turned or looked round for a long time, "
                "so its last trial does not count; is it stuck?"
            )

    def _goes_for_ball(self) -> Script[bool]:
        spot = OWN_GOAL + 5.0
        place = self.place(self.goalie, spot, 0.0)
        view = yield from self.reset([place], spot + polar(0.9, 60.0), 0)
        as_placed = self.find(view, self.goalie)._replace(body=place.body, vel=0j)
        return (yield from self._stirs_within(IDLE_CYCLES, as_placed))

    def _stirs_within(self, cycles: int, before: TruePlayer | None) -> Script[bool]:
        for _ in range(cycles):
            now = self.find((yield []).view, self.goalie)
            if before and has_stirred(before, now):
                return True
            before = now
        return False

    def _show_card(self, colour: str, shirt: Shirt) -> None:
        if colour == "yellow":
            self._booked.append(shirt)
        else:
            self.roster.discard(shirt)


def unconfirmed(what: str) -> GoalieError:
    return GoalieError(f"the server has not confirmed {what} in {MAX_TRIES} tries; check the network to the trainer")
