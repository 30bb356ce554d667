"""Trials of one attack each, by other people's programs."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from goalie.client.trainer import Script
from goalie.physics.geometry import bearing
from goalie.physics.modes import Mode
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, crossing_y
from goalie.protocol.commands import MoveBall, MovePlayer
from goalie.protocol.messages import SeeGlobal
from goalie.records.results import Void
from goalie.trials.kinds.kind import Kind
from goalie.trials.other_players import OtherPlayers
from goalie.trials.scoring.attempt import Attempt, VoidDrawError
from goalie.trials.scoring.outcome_of_play import OpenPlay, play_mode_calls
from goalie.trials.servers.joining import LineUp
from goalie.trials.trainer import LATE_CYCLES, Shirt, Trainer
from goalie.world.attacks import AttackRules, ball_at_feet, is_attack_over
from goalie.world.shots import STRAY_LIMIT
from goalie.world.span import Span, draw


@dataclass(frozen=True)
class Attacks(AttackRules, Kind):
    section: ClassVar[str] = "attack"

    def script(self, trainer: Trainer, line_up: LineUp) -> "AttackScript":
        starts = {shirt: (entry.x, entry.y) for shirt, entry in line_up.others.items() if entry.x and entry.y}
        return AttackScript(trainer, self, starts)

    def check_players(self, players: Sequence[OtherPlayers]) -> None:
        super().check_players(players)
        if not all(entry.x and entry.y for entry in players):
            raise ValueError("in an [attack], all [[players]] need x and y")


@dataclass
class AttackScript:
    trainer: Trainer
    rules: AttackRules
    starts: dict[Shirt, tuple[Span, Span]]  # the ranges of x and y

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        return self.play_out(dice, lambda view: None)

    def play_out(self, dice: random.Random, direct: Callable[[SeeGlobal], None]) -> Script[Attempt]:
        """`direct` is shown each cycle after the hold, and may order a player of our own about."""
        trainer = self.trainer
        ball, places = self._draw(dice)
        view = yield from trainer.reset(places, ball, dice.getrandbits(32))
        play = OpenPlay(trainer, (yield from self._hold(view, places, ball)))
        attempt = Attempt(ball, views=[play.view])
        hold_end = play.view.time - 1
        while not is_attack_over(self.rules, play.view.time - hold_end, play.view.ball_pos * trainer.side):
            direct(play.view)
            call = yield from play.advance()
            attempt.views.append(play.latest)
            if call is None:
                continue
            if call.time - hold_end > self.rules.max_cycles:
                break  # the views that would have ended it were lost
            step = (play.latest.ball_pos - play.view.ball_pos) * trainer.side
            if call.mode == Mode.GOAL and step.real < 0.0:
                attempt.target_y = crossing_y(play.view.ball_pos * trainer.side, step, -HALF_LENGTH)
            return play.score(attempt, call)
        return play.score(attempt, None)

    def _draw(self, dice: random.Random) -> tuple[complex, list[MovePlayer]]:
        trainer = self.trainer
        spots = {shirt: complex(draw(dice, x), draw(dice, y)) for shirt, (x, y) in self.starts.items()}
        carrier = dice.choice([spot for shirt, spot in spots.items() if shirt.team != trainer.goalie.team])
        places = [trainer.place(trainer.goalie, OWN_GOAL + self.rules.goalie_off_line, 0.0)]
        for shirt, spot in spots.items():
            places.append(
                trainer.place(shirt, spot, 0.0 if shirt.team == trainer.goalie.team else bearing(OWN_GOAL - spot))
            )
        return ball_at_feet(carrier), places

    def _hold(self, view: SeeGlobal, places: list[MovePlayer], ball: complex) -> Script[SeeGlobal]:
        """Keep everyone and the ball in place, while the players take in the new set-up."""
        trainer = self.trainer
        release_time = view.time + self.rules.settle_cycles
        for _ in range(LATE_CYCLES * self.rules.settle_cycles):
            strays = []
            for place in places:
                player = trainer.find(view, Shirt(place.team, place.number))
                if abs(player.pos - place.pos) > STRAY_LIMIT:
                    # The way that the goalie faces is its own choice, which it has no free cycles to make again.
                    strays.append(replace(place, body=player.body) if player[:2] == trainer.goalie else place)
            cycle = yield [*strays, MoveBall(ball * trainer.side)]
            trainer.call_roll(cycle)
            for call in play_mode_calls(cycle):
                if call.time >= trainer.reset_time:
                    raise VoidDrawError(Void.DROP_BALL if call.mode == Mode.DROP_BALL else Void.EARLY)
            if (view := cycle.view).time >= release_time:
                return view
        raise VoidDrawError(Void.LOST)
