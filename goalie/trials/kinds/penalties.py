"""Trials of one penalty each, in a shoot-out that the server's own referee runs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from goalie.client.trainer import Script
from goalie.errors import GoalieError
from goalie.outcomes import Outcome
from goalie.physics.modes import Mode
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, NEITHER, POST_RADIUS, crossing_y, defending_side
from goalie.protocol.messages import SeeGlobal
from goalie.records.results import Void
from goalie.records.save_rates import Sampling
from goalie.trials.kinds.kind import Kind
from goalie.trials.other_players import OtherPlayers, of_team
from goalie.trials.scoring.attempt import Attempt, VoidDrawError
from goalie.trials.scoring.outcome_of_play import Call, OpenPlay, is_in_goalies_hands, play_mode_calls
from goalie.trials.scoring.touches import has_struck, touchers
from goalie.trials.servers.joining import LineUp
from goalie.trials.trainer import Trainer
from goalie.world.endings import outcome_by_last_touch

_PHASES = "before_setup", "setup", "ready", "taken"
_VERDICTS = Mode.PENALTY_SCORE, Mode.PENALTY_MISS


@dataclass(frozen=True)
class Penalties(Kind):
    """There are no rules but the server's."""

    section: ClassVar[str] = "penalties"
    is_game: ClassVar[bool] = True

    def script(self, trainer: Trainer, line_up: LineUp) -> "PenaltyScript":
        return PenaltyScript(trainer)

    def server_options(self) -> list[str]:
        """The shoot-out starts at once, and is not decided while the trials last."""
        return ["server::nr_normal_halfs=0", "server::nr_extra_halfs=0", "server::pen_nr_kicks=1000"]

    def sampling(self, players: Sequence[OtherPlayers]) -> Sampling:
        """Nobody may take a second penalty until eleven have taken one, and the goalie is not counted on."""
        attackers = sum(len(entry.shirts) for entry in of_team(players, "attackers"))
        return Sampling(trials_per_game=max(1, attackers - 1))


@dataclass
class PenaltyScript:
    trainer: Trainer
    _takers: int = NEITHER

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        trainer = self.trainer
        if self._takers == NEITHER:
            self._takers = -trainer.side
            yield from trainer.kick_off()
        view = yield from self._await_kick()
        trainer.side = defending_side(trainer.find(view, trainer.goalie).pos)  # the referee picks the goal
        play = _Penalty(trainer, view)
        attempt = Attempt(view.ball_pos * trainer.side)
        call = None
        while call is None:
            call = yield from play.advance()
            attempt.views.append(play.latest)
        return play.score(attempt, call)

    def _await_kick(self) -> Script[SeeGlobal]:
        """The first view of the ball on its way from the spot, and from an attacker."""
        trainer = self.trainer
        since = trainer.connection.time
        turn = sum(int(trainer.connection.server_params[f"pen_{phase}_wait"]) + 2 for phase in _PHASES)
        is_attackers_turn = False
        while trainer.connection.time < since + 2 * turn:
            cycle = yield []
            view = cycle.view
            trainer.call_roll(cycle)
            if is_attackers_turn and view.ball_vel != 0.0:
                return view
            for call in play_mode_calls(cycle):
                if call.mode == Mode.TIME_OVER:
                    raise GoalieError("the shoot-out ended before its trials did; check the scenario's server_options")
                if call.mode in _VERDICTS and call.side == self._takers and call.time > since:
                    raise VoidDrawError(Void.UNTAKEN)
            is_on_spot = view.ball_vel == 0.0 and view.ball_pos.imag == 0.0
            nearest = min(view.players, key=lambda player: abs(player.pos - view.ball_pos))
            is_attackers_turn = is_on_spot and nearest.team != trainer.goalie.team
        raise VoidDrawError(Void.UNTAKEN)


class _Penalty(OpenPlay):
    """The referee has one word for every kind of miss, and leaves the ball where the penalty ended."""

    def _outcome(self, call: Call) -> Outcome:
        trainer = self._trainer
        before = self.view
        after = self.latest
        if call.mode not in _VERDICTS:
            raise VoidDrawError(Void.LOST)
        if call.mode == Mode.PENALTY_SCORE:
            return Outcome.GOAL if self._is_off_the_pitch(after) else Outcome.FAULT
        if self._is_off_the_pitch(after):
            return outcome_by_last_touch(self.is_defenders_ball)
        if after.time > before.time + 1:
            raise VoidDrawError(Void.LOST)
        goalie = trainer.find(after, trainer.goalie)
        if call.time == before.time:  # a command ended it, and not the clock
            if is_in_goalies_hands(trainer, after) and not has_struck(
                trainer.params, before, trainer.find(before, trainer.goalie), goalie
            ):
                return Outcome.CAUGHT
            self.is_defenders_ball = goalie in touchers(trainer.params, before, after)
            self.has_goalie_touched |= self.is_defenders_ball
        return outcome_by_last_touch(self.is_defenders_ball)

    def _infer_call(self, dead: SeeGlobal, does_clock_run: bool) -> Call | None:
        """With the ball on the pitch, a miss cannot be told from a foul that counts as a goal."""
        trainer = self._trainer
        before = self.view
        if not self._is_off_the_pitch(dead) or dead.time > before.time + 1:
            return None
        start, end = before.ball_pos * trainer.side, dead.ball_pos * trainer.side
        line = -HALF_LENGTH - trainer.params.ball_size
        post = trainer.params.goal_width / 2.0 + POST_RADIUS
        is_in = end.real < line and abs(crossing_y(start, end - start, line)) <= post
        return Call(dead.time, Mode.PENALTY_SCORE if is_in else Mode.PENALTY_MISS, NEITHER)

    def _is_off_the_pitch(self, view: SeeGlobal) -> bool:
        beyond = max(abs(view.ball_pos.real) - HALF_LENGTH, abs(view.ball_pos.imag) - HALF_WIDTH)
        return beyond > self._trainer.params.ball_size
