"""Open play, from a set-up to the first stoppage, as the trainer pieces it together.

The referee says each thing once, in a datagram that may be lost or late. So the views have the last word: a ball
stops dead only when the referee has placed it. What neither a call nor the ball's place explains makes the draw void.
"""

from collections.abc import Sequence
from typing import NamedTuple

from goalie.client.trainer import Cycle, Script
from goalie.outcomes import Outcome
from goalie.physics.modes import Mode, is_offence, is_play_mode, read_call
from goalie.physics.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    defending_side,
    in_penalty_area,
)
from goalie.protocol.commands import Command
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.records.results import Void
from goalie.trials.scoring.attempt import Attempt, VoidDrawError
from goalie.trials.scoring.touches import ROUNDING, has_rolled, has_struck, is_in_the_open, touchers
from goalie.trials.trainer import LATE_CYCLES, Trainer
from goalie.world.endings import outcome_by_last_touch, outcome_of

LONGEST_GAP = 4  # cycles without a view, in which play cannot have stopped, gone on, and stopped again
LONGEST_BUMP = 1.0  # metres that players can push a ball at rest, which stays at rest


class Call(NamedTuple):
    time: int
    mode: Mode
    side: int


def play_mode_calls(cycle: Cycle) -> list[Call]:
    heard = ((message.time, read_call(message.text)) for message in cycle.calls)
    return [Call(time, *call) for time, call in heard if call and is_play_mode(call[0])]


def is_in_a_goal(trainer: Trainer, view: SeeGlobal) -> bool:
    """In open play, the referee fetches back any other ball that has crossed a goal line."""
    return view.ball_vel == 0.0 and abs(view.ball_pos.real) > HALF_LENGTH + trainer.params.ball_size


def is_in_goalies_hands(trainer: Trainer, view: SeeGlobal) -> bool:
    gap = abs(view.ball_pos - trainer.find(view, trainer.goalie).pos)
    return abs(gap - trainer.params.player_size - trainer.params.ball_size) < ROUNDING


def is_goalies_offence(trainer: Trainer, call: Call, before: SeeGlobal, after: SeeGlobal) -> bool:
    """The referee names only the side. The offender is whoever just played the ball, or else was nearest."""
    if call.side != trainer.side or not is_offence(call.mode) or call.mode == Mode.ILLEGAL_DEFENSE:
        return False
    if call.mode in (Mode.BACK_PASS, Mode.CATCH_FAULT):
        return True
    return _last_to_play(trainer, before, after).is_goalie


def _last_to_play(trainer: Trainer, before: SeeGlobal, after: SeeGlobal) -> TruePlayer:
    """Of the goalie's team, in a step that ended with the ball dead."""
    later = {player[:2]: player for player in after.players}

    def unlikelihood(player: TruePlayer) -> tuple[bool, float]:
        has_played = has_struck(trainer.params, before, player, later.get(player[:2], player))
        return not has_played, abs(before.ball_pos - player.pos)

    return min((player for player in before.players if player.team == trainer.goalie.team), key=unlikelihood)


class OpenPlay:
    """`advance` it cycle by cycle, and `score` the attempt once that gives a call or time is up."""

    def __init__(self, trainer: Trainer, view: SeeGlobal) -> None:
        self.view = view  # the latest with the ball in play
        self.latest = view
        self.has_goalie_touched = False
        self.is_defenders_ball = False  # they touched it last
        self._trainer = trainer
        self._start = view.time
        self._calls: list[Call] = []

    def advance(self, commands: Sequence[Command] = ()) -> Script[Call | None]:
        """Go on to a later cycle. Returns the call that has stopped play, if one has."""
        for _ in range(2 * LATE_CYCLES):
            view = self._take((yield commands))
            commands = ()
            if view.ball_vel == 0.0 and (self.view.ball_vel or abs(view.ball_pos - self.view.ball_pos) > LONGEST_BUMP):
                return (yield from self._await_call(view))
            if self._calls and (call := self._heard_by(view.time)):
                return call
            if any(call.mode == Mode.PLAY_ON and call.time < view.time for call in self._calls):
                raise VoidDrawError(Void.LOST)  # after a stoppage that went unnoticed
            if view.time > self.view.time:
                self._follow_ball(view)
                return None
        raise VoidDrawError(Void.LOST)  # the clock has stopped, and nothing says why

    def score(self, attempt: Attempt, call: Call | None) -> Attempt:
        """Without a call, the attempt's time is up."""
        outcome = self._outcome(call) if call else outcome_by_last_touch(self.is_defenders_ball)
        return attempt.ends(outcome, has_goalie_touched=self.has_goalie_touched)

    def require_view_before(self, call: Call, cycles: int = 1) -> None:
        if call.time - self.view.time > cycles:
            raise VoidDrawError(Void.LOST)

    def _outcome(self, call: Call) -> Outcome:
        trainer = self._trainer
        if call.mode == Mode.DROP_BALL:
            raise VoidDrawError(Void.DROP_BALL)
        is_fault = is_goalies_offence(trainer, call, self.view, self.latest)
        outcome = outcome_of(call.mode, call.side == trainer.side, is_fault)
        if outcome in (Outcome.GOAL, Outcome.CAUGHT) or call.mode in (Mode.BACK_PASS, Mode.CATCH_FAULT):
            self.require_view_before(call, LONGEST_GAP)
        else:
            self.require_view_before(call, 0 if call.mode == Mode.FOUL_CHARGE else 1)  # to tell who played the ball
        if outcome == Outcome.CLEARED and not self.is_defenders_ball:
            self.has_goalie_touched |= _last_to_play(trainer, self.view, self.latest).is_goalie
        return outcome

    def _take(self, cycle: Cycle) -> SeeGlobal:
        self._trainer.call_roll(cycle)
        if cycle.calls:
            self._calls += [call for call in play_mode_calls(cycle) if call.time >= self._start]
        self.latest = cycle.view
        return cycle.view

    def _follow_ball(self, view: SeeGlobal) -> None:
        trainer = self._trainer
        before = self.view
        self.view = view
        if has_rolled(trainer.params, before, view):
            return
        if view.time > before.time + 1:
            if not is_in_the_open(trainer.params, before, view, trainer.goalie.team):
                raise VoidDrawError(Void.LOST)
            self.is_defenders_ball = False
        elif players := touchers(trainer.params, before, view):
            self.has_goalie_touched |= any(player[:2] == trainer.goalie for player in players)
            self.is_defenders_ball = any(player.team == trainer.goalie.team for player in players)

    def _heard_by(self, time: int) -> Call | None:
        """The first stoppage. That play goes on again is no news of why it had stopped."""
        going_on = Mode.PLAY_ON, Mode.PENALTY_READY, Mode.PENALTY_TAKEN
        due = (call for call in self._calls if call.time <= time and call.mode not in going_on)
        call = min(due, key=lambda call: call.time, default=None)
        if call and call.mode in (Mode.BEFORE_KICK_OFF, Mode.KICK_OFF):
            raise VoidDrawError(Void.INTERRUPTED)
        return call

    def _await_call(self, dead: SeeGlobal) -> Script[Call]:
        for _ in range(LATE_CYCLES):
            if self._heard_by(dead.time):
                break
            self._take((yield ()))
        does_clock_run = self.latest.time > dead.time
        self.latest = dead
        if call := self._heard_by(dead.time) or self._infer_call(dead, does_clock_run):
            return call
        raise VoidDrawError(Void.LOST)

    def _infer_call(self, dead: SeeGlobal, does_clock_run: bool) -> Call | None:
        """From where the referee has put the ball. An offence stops the clock, and could be anyone's."""
        trainer = self._trainer
        ball = dead.ball_pos
        defenders = defending_side(ball)
        corner = complex(HALF_LENGTH, HALF_WIDTH) - trainer.params.ckick_margin * (1 + 1j)
        folded = complex(abs(ball.real), abs(ball.imag))
        if not does_clock_run:
            return Call(dead.time, Mode.GOAL, -defenders) if is_in_a_goal(trainer, dead) else None
        if is_in_goalies_hands(trainer, dead) and in_penalty_area(trainer.params, ball, trainer.side):
            return Call(dead.time, Mode.FREE_KICK, trainer.side)
        if abs(folded - complex(GOAL_AREA_X, GOAL_AREA_HALF_WIDTH)) < ROUNDING:
            return Call(dead.time, Mode.GOAL_KICK, defenders)
        if abs(folded - corner) < ROUNDING:
            return Call(dead.time, Mode.CORNER_KICK, -defenders)
        if folded.imag == HALF_WIDTH:
            return Call(dead.time, Mode.KICK_IN, -trainer.side if self.is_defenders_ball else trainer.side)
        return None
